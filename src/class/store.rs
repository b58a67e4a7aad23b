//! The output folder. Each file in it appears whole or not at all, so a run can be killed at any
//! moment and resumed.

use super::{ledger::Ledger, review::Review};
use crate::{
    Error, Report, Settings,
    submission::files::{Unmarked, digest},
};
use rustix::{
    fs::{FlockOperation, fcntl_lock},
    io::Errno,
};
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File},
    io::{self, Write},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

const FORMAT: u32 = 1;
const RESULTS: &str = "results";
pub(super) const FEEDBACK: &str = "feedback";
/// Students' source, which is for the instructor alone.
pub(super) const SOURCES: &str = "instructor";
/// The folders that hold a page for each student.
pub(super) const PAGE_FOLDERS: [&str; 2] = [FEEDBACK, SOURCES];
pub(super) const MARKS: &str = "marks.csv";
pub(super) const INDEX: &str = "index.html";
pub(super) const GRADEBOOK: &str = "gradebook.csv";
pub(super) const ZIP: &str = "feedback.zip";
/// A hash of tilecheck's own source and built-in cases, from `build.rs`. Unlike the version, it
/// changes with every change to what is asked and how it is marked.
const GRADER: &str = env!("TILECHECK_SOURCE_HASH");

/// What grading one student's work gives.
#[derive(Serialize, Deserialize)]
pub(super) struct Graded {
    format: u32,
    tilecheck: String,
    pub report: Report,
    #[serde(default)]
    pub review: Vec<Review>,
}

pub(super) type Outcome = Result<Graded, Unmarked>;

impl Graded {
    pub fn new(report: Report, review: Vec<Review>) -> Graded {
        Graded { format: FORMAT, tilecheck: env!("CARGO_PKG_VERSION").into(), report, review }
    }
}

pub(super) struct Store {
    pub out: PathBuf,
    /// What was written here, apart from results.
    pub ledger: Ledger,
    /// All that results owe to the grader and the settings.
    basis: String,
    /// Held until the run ends, however it ends.
    lock: Option<File>,
}

/// The name of a stored result.
pub(super) struct Key(String);

impl Store {
    pub fn open(out: &Path, input: &Path, settings: &Settings) -> Result<Store, Error> {
        let input = resolved(input);
        let real_out = resolved(out);
        let is_ours = [RESULTS, FEEDBACK, SOURCES].iter().any(|name| input == real_out.join(name));
        if real_out.starts_with(&input) || is_ours {
            return Err(Error::Settings("--out would write inside the folder of submissions, which is never modified; choose another".into()));
        }
        let ledger = Ledger::load(out).map_err(Error::io(format!("write to {}", out.display())))?;
        Ok(Store { out: out.into(), ledger, basis: basis(GRADER, settings), lock: None })
    }

    pub fn create(&self) -> Result<(), Error> {
        fs::create_dir_all(self.out.join(RESULTS))
            .map_err(Error::io(format!("write to {}", self.out.display())))
    }

    /// Keeps other runs from writing pages and summaries here. Results need no lock, because their
    /// names say what they hold.
    pub fn lock(&mut self) -> Result<(), Error> {
        let out = self.out.display();
        let file = File::options()
            .create(true)
            .append(true)
            .open(self.out.join(".lock"))
            .map_err(Error::io(format!("write to {out}")))?;
        // This kind of lock is the process's own. A child that is being started would share the
        // kind that `File` offers, and hold it for a moment after a killed run had gone.
        match fcntl_lock(&file, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::AGAIN | Errno::ACCESS) => {
                return Err(Error::Settings(format!(
                    "another run is writing to {out}; wait for it, choose another --out, or share the work with --shard"
                )));
            }
            // Some network file systems have no locks.
            Err(_) => {}
            Ok(()) => self.lock = Some(file),
        }
        Ok(())
    }

    /// `toolchain` and `work` change whenever either could change the mark. A result for which no
    /// repair was `searched` must not pass for one that has none.
    pub fn key(&self, toolchain: &str, work: &str, searched: bool) -> Key {
        let digest = digest(format!("{}\n{toolchain}\n{work}\n{searched}", self.basis).as_bytes());
        Key(format!("{RESULTS}/{digest}.json"))
    }

    /// A result that is absent or damaged is simply made again.
    pub fn load(&self, key: &Key) -> Option<Graded> {
        let graded: Graded = serde_json::from_slice(&fs::read(self.out.join(&key.0)).ok()?).ok()?;
        if graded.format == FORMAT { Some(graded) } else { None }
    }

    pub fn save(&self, key: &Key, graded: &Graded) -> Result<(), Error> {
        self.put(&key.0, &serde_json::to_vec(graded).map_err(Error::io("store a result"))?)
    }

    /// Writes a file for people. It enters the ledger first, so a killed run leaves none unlisted.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let entered = self.ledger.append(name, contents);
        entered.map_err(Error::io(format!("write to {}", self.out.display())))?;
        self.put(name, contents)
    }

    /// Takes away the pages and the zip of earlier runs, which may show other marks, or boards that
    /// are now private. Files that tilecheck did not write stay, and so do edited ones.
    pub fn remove_earlier_pages(&self) -> Result<(), Error> {
        for name in self.ledger.names() {
            let is_page = PAGE_FOLDERS.iter().any(|folder| Path::new(name).starts_with(folder));
            if (is_page || name == ZIP) && self.ledger.is_unchanged(name) {
                let path = self.out.join(name);
                fs::remove_file(&path).map_err(Error::io(format!("remove {}", path.display())))?;
            }
        }
        Ok(())
    }

    /// Writes the ledger afresh, sorted and without repeats.
    pub fn save_ledger(&self, ledger: &Ledger) -> Result<(), Error> {
        self.put(Ledger::FILE, ledger.text().as_bytes())
    }

    /// Writes a file that the ledger does not list.
    pub fn put(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        let path = self.out.join(name);
        write_atomically(&path, contents).map_err(Error::io(format!("write {}", path.display())))
    }
}

fn basis(grader: &str, settings: &Settings) -> String {
    // Where a case file lies makes no difference, so shards may have it in different places.
    let cases: String = settings.cases.iter().map(|case| case.to_yaml()).collect();
    let rest = Settings { cases: Vec::new(), ..settings.clone() };
    digest(format!("{} {grader} {rest:?} {cases}", env!("CARGO_PKG_VERSION")).as_bytes())
}

fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let ordinary = fs::Permissions::from_mode(0o666);
    let mut file = tempfile::Builder::new().permissions(ordinary).tempfile_in(folder)?;
    file.write_all(contents)?;
    file.as_file().sync_data()?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// The real place of a path that may not exist yet.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    for above in path.ancestors() {
        if let (Ok(real), Ok(rest)) = (above.canonicalize(), path.strip_prefix(above)) {
            return real.join(rest);
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_ends_with_its_run_though_a_child_still_has_the_file_open() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Store::open(folder.path(), Path::new("in"), &Settings::exam()).unwrap();
        let mut killed = open();
        killed.lock().unwrap();
        let _childs_copy = killed.lock.as_ref().unwrap().try_clone().unwrap();
        drop(killed);
        open().lock().unwrap();
    }

    #[test]
    fn a_result_does_not_outlive_a_change_to_the_grader_or_the_settings() {
        let folder = tempfile::tempdir().unwrap();
        let open = |grader, settings| Store {
            basis: basis(grader, &settings),
            ..Store::open(folder.path(), Path::new("in"), &settings).unwrap()
        };
        let store = open(GRADER, Settings::exam());
        let old = include_str!("../../tests/compat/result-1.json");
        let mut graded: Graded = serde_json::from_str(old).unwrap();
        graded.review.push(Review::Unrepeatable { cost: 5.0 });
        store.save(&store.key("g++ 12", "ann", true), &graded).unwrap();

        let load = |store: Store, toolchain, work| store.load(&store.key(toolchain, work, true));
        let again = load(open(GRADER, Settings::exam()), "g++ 12", "ann").unwrap();
        assert_eq!((again.report.mark(), again.review), (95.0, graded.review));
        assert!(load(open("another", Settings::exam()), "g++ 12", "ann").is_none());
        assert!(load(open(GRADER, Settings::exam().seed(1)), "g++ 12", "ann").is_none());
        assert!(load(open(GRADER, Settings::exam()), "g++ 13", "ann").is_none());
        assert!(load(open(GRADER, Settings::exam()), "g++ 12", "bo").is_none());
        assert!(store.load(&store.key("g++ 12", "ann", false)).is_none());
    }

    #[test]
    fn a_result_of_the_second_release_opens_with_its_reasons() {
        let graded: Graded =
            serde_json::from_str(include_str!("../../tests/compat/result-2.json")).unwrap();
        assert!(graded.report.repair.is_none());
        assert!(matches!(
            graded.review[..],
            [Review::BoundsCheck { .. }, Review::CostlyCrash { .. }]
        ));
    }
}
