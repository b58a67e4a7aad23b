// A click on a heading sorts the table by that column; another click reverses it.
const headings = [...document.querySelectorAll(".list th")];
const body = document.querySelector(".list tbody");
headings.forEach((heading, column) => {
  heading.addEventListener("click", () => {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of headings) other.ariaSort = null;
    heading.ariaSort = sign === 1 ? "ascending" : "descending";
    const text = (/** @type {Element} */ row) => row.children[column].textContent ?? "";
    const number = (/** @type {Element} */ row) => Number(text(row) || -1);
    const numeric = heading.classList.contains("number");
    const rows = [...(body?.children ?? [])];
    rows.sort((a, b) => sign * (numeric ? number(a) - number(b) : text(a).localeCompare(text(b))));
    body?.append(...rows);
  });
});
