//! One text that holds every change behind a switch, so that one build serves them all.
//!
//! A change is hosted by the smallest condition, value or statement around it. Each host is written
//! once as it is, and once more for each change that it hosts. So a change that alters a type, or
//! does not compile, has no effect on the others.

use super::{
    change::{Change, Part, Side},
    grammar::*,
    layout,
};
use crate::submission::{
    Switches,
    language::{EDIT_LINES, FIRST_EDIT_LINE, syntax::Node},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Condition,
    Value,
    /// The third part of a `for`.
    Update,
    Statement,
}

/// A version of a host. Its number, from 1, is the same in every text.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Switch {
    place: usize,
    number: usize,
}

struct Host {
    place: usize,
    role: Role,
    versions: Vec<(usize, String)>,
}

pub(super) struct TrialText<'t> {
    root: Node<'t>,
    grammar: Grammar,
    hosts: BTreeMap<(usize, Side), Host>,
    /// How many versions there are, and how long they are in all.
    pub versions: usize,
    pub bytes: usize,
    /// The numbers of those that the compiler has refused.
    pub refused: BTreeSet<usize>,
}

impl<'t> TrialText<'t> {
    pub fn new(root: Node<'t>, grammar: Grammar) -> Self {
        TrialText {
            root,
            grammar,
            hosts: BTreeMap::new(),
            versions: 0,
            bytes: 0,
            refused: BTreeSet::new(),
        }
    }

    /// Gives what turns the change on. One outside any function has no switch, and must be built alone.
    pub fn add(&mut self, change: &Change<'t>) -> Option<Vec<Switch>> {
        let mut hosts = Vec::new();
        for part in &change.parts {
            // To move or remove one of `a; b` may be a syntax error, which would spoil the whole trial.
            let is_a_statement = part.node.parent().is_some_and(|it| it.is(BLOCK));
            let shares_its_line = is_a_statement && layout::line(part.node).contains(';');
            if self.grammar == Grammar::Python && shares_its_line {
                return None;
            }
            let (node, role) = match part.side {
                Side::Instead => self.host_of(part.node)?,
                _ => (part.node, Role::Statement),
            };
            hosts.push((node, part.side, role, part));
        }
        // A version of a host has no switches in it, so it takes in all the parts that lie there.
        hosts.sort_by_key(|(node, ..)| std::cmp::Reverse(node.range().len()));
        let mut switches = Vec::new();
        while let Some(&(node, side, role, part)) = hosts.first() {
            let text = if side == Side::Instead {
                let is_inside = |it: &mut (Node<'t>, Side, Role, &Part<'t>)| {
                    it.0.id() == node.id() && it.1 == side
                        || it.0.ancestors().any(|it| it.id() == node.id())
                };
                let parts = Vec::from_iter(hosts.extract_if(.., is_inside).map(|it| it.3));
                layout::dedented(&self.plain(node, &parts, false), node)
            } else {
                hosts.remove(0);
                self.statement(part)
            };
            switches.push(self.switch_for(node, side, role, text)?);
        }
        Some(switches)
    }

    /// What a part adds before or after its node.
    fn statement(&self, part: &Part<'t>) -> String {
        match part.original {
            Some(original) => layout::dedented(&self.plain(original, &[], false), original),
            None => part.text.clone(),
        }
    }

    fn switch_for(
        &mut self,
        node: Node<'t>,
        side: Side,
        role: Role,
        text: String,
    ) -> Option<Switch> {
        let place = self.hosts.len();
        if place == Switches::PLACES {
            return None;
        }
        let host = self.hosts.entry((node.id(), side)).or_insert(Host {
            place,
            role,
            versions: Vec::new(),
        });
        if let Some(&(number, _)) = host.versions.iter().find(|(_, known)| *known == text) {
            return Some(Switch { place: host.place, number });
        }
        self.versions += 1;
        self.bytes += text.len();
        host.versions.push((self.versions, text));
        Some(Switch { place: host.place, number: self.versions })
    }

    /// `None` if one was refused, or if two are for the same place.
    pub fn turned_on(&self, switches: &[Switch], steps: usize) -> Option<Switches> {
        let places = BTreeSet::from_iter(switches.iter().map(|it| it.place));
        let is_refused = switches.iter().any(|it| self.refused.contains(&it.number));
        let on = switches.iter().map(|it| (it.place, it.number)).collect();
        (places.len() == switches.len() && !is_refused).then_some(Switches { steps, on })
    }

    fn host_of(&self, node: Node<'t>) -> Option<(Node<'t>, Role)> {
        let around = [node].into_iter().chain(node.ancestors());
        let mut within =
            around.take_while(|it| !it.is(FUNCTION) && enclosing(*it, FUNCTION).is_some());
        within.find_map(|it| Some((it, self.role(it)?)))
    }

    fn role(&self, node: Node<'t>) -> Option<Role> {
        let parent = node.parent()?;
        if node.has_error() {
            return None;
        }
        if node.is_the(condition(parent)) {
            return Some(Role::Condition);
        }
        let is_statement =
            node.is(&["expression_statement", "if_statement"]) || node.is(JUMP) || node.is(LOOP);
        if self.grammar == Grammar::Python {
            if parent.kind() == "for_statement" && node.is_the(parent.field("right")) {
                return Some(Role::Value);
            }
            let declares = !node.find(&["global_statement", "nonlocal_statement"]).is_empty();
            let has_own_lines = layout::line_end_after(node).is_some();
            return ((is_statement || node.is(BLOCK)) && has_own_lines && !declares)
                .then_some(Role::Statement);
        }
        if node.is_the(parent.field("update")) {
            return Some(Role::Update);
        }
        let is_first_value =
            parent.kind() == "init_declarator" && node.is_the(parent.field("value"));
        let is_list = node.is(&["initializer_list", "argument_list", "lambda_expression"]);
        if (is_first_value || parent.kind() == "initializer_list") && !is_list {
            // A constant may be needed as it compiles, and a static variable is set only once.
            let declaration = node.ancestors().find(|it| it.kind() == "declaration")?;
            let is_number = is_first_value
                && node.find(&["identifier", "number_literal"]).len()
                    == node
                        .find(&[
                            "identifier",
                            "number_literal",
                            "subscript_expression",
                            "call_expression",
                        ])
                        .len();
            let qualifies = |word: &str| declaration.parts().iter().any(|it| it.text() == word);
            let is_fixed =
                qualifies("static") || qualifies("constexpr") || qualifies("const") && is_number;
            return (!is_fixed).then_some(Role::Value);
        }
        let is_block = node.kind() == "compound_statement" && parent.kind() != "switch_statement";
        (is_statement || is_block).then_some(Role::Statement)
    }

    pub fn text(&self) -> String {
        let source = self.root.source();
        let range = self.root.range();
        format!("{}{}{}", &source[..range.start], self.switched(self.root), &source[range.end..])
    }

    /// The node's text with these parts in place, or else with the switches of all that is in it.
    /// Each condition counts a step, so that no edit loops for long.
    fn plain(&self, node: Node<'t>, parts: &[&Part<'t>], has_switches: bool) -> String {
        if let Some(&part) = parts.iter().find(|part| part.node.id() == node.id()) {
            let lines = match part.side {
                Side::Instead => return part.text.clone(),
                Side::Before => {
                    [self.statement(part), layout::dedented(&self.plain(node, &[], false), node)]
                }
                Side::After => {
                    [layout::dedented(&self.plain(node, &[], false), node), self.statement(part)]
                }
            };
            return layout::indented(&lines.join("\n"), layout::margin(node));
        }
        let (source, mut done) = (node.source(), node.range().start);
        let is_constant =
            |it: Node<'t>| it.is(FUNCTION) && it.parts().iter().any(|it| it.text() == "constexpr");
        let test = condition(node)
            .filter(|_| enclosing(node, FUNCTION).is_some_and(|it| !is_constant(it)));
        let mut text = String::new();
        for child in node.parts() {
            text += &source[done..child.range().start];
            let inner =
                if has_switches { self.switched(child) } else { self.plain(child, parts, false) };
            if child.is_the(test) {
                let _ = write!(text, "tilecheck_step() {} ({inner})", self.grammar.and());
            } else if test.is_some_and(|it| child.is_the(it.parent()))
                && child.field("initializer").is_none()
            {
                // The condition is inside these brackets.
                let _ = write!(text, "(tilecheck_step() && {inner})");
            } else {
                text += &inner;
            }
            done = child.range().end;
        }
        text + &source[done..node.range().end]
    }

    fn switched(&self, node: Node<'t>) -> String {
        let host = |side| self.hosts.get(&(node.id(), side));
        let mut text = self.plain(node, &[], true);
        let margin = layout::margin(node);
        if let Some(host) = host(Side::Instead) {
            text = layout::indented(&self.choice(host, &layout::dedented(&text, node)), margin);
        }
        if let Some(host) = host(Side::Before) {
            text = layout::indented(&(self.choice(host, "") + "\n"), margin) + &text;
        }
        if let Some(host) = host(Side::After) {
            text += &layout::indented(&format!("\n{}", self.choice(host, "")), margin);
        }
        text
    }

    fn choice(&self, host: &Host, original: &str) -> String {
        let switch = format!("tilecheck_edits[{}]", host.place);
        let versions = host.versions.iter().filter(|(number, _)| !self.refused.contains(number));
        let mut text = String::new();
        if self.grammar == Grammar::Python {
            if host.role != Role::Statement {
                text = format!("(({original}) if not {switch} else ");
                versions.for_each(|(number, new)| {
                    text += &format!("({new}) if {switch} == {number} else ")
                });
                return text + "None)";
            }
            let body = |text: &str| {
                layout::indented(&format!("\n{}", if text.is_empty() { "pass" } else { text }), " ")
            };
            text = format!("if not {switch}:{}", body(original));
            versions.for_each(|(number, new)| {
                text += &format!("\nelif {switch} == {number}:{}", body(new))
            });
            return text;
        }
        let cast = match host.role {
            Role::Condition => "!!",
            Role::Update => "(void)",
            _ => "",
        };
        for (number, new) in versions {
            let _ = write!(text, "\n#line {}\n", FIRST_EDIT_LINE + EDIT_LINES * number);
            let _ = match host.role {
                Role::Statement => write!(text, "if ({switch} == {number}) {{{new}\n}}"),
                _ => write!(text, "{switch} == {number} ? {cast}({new}) :"),
            };
        }
        match host.role {
            // The original comes first, and so sets the type that a lambda returns.
            Role::Statement => {
                format!("{{if (!{switch}) {{{original}\n}} else {{{text}\n#line 1\n}}}}")
            }
            _ => format!("({text}\n#line 1\n{cast}({original}))"),
        }
    }
}
