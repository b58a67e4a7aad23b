//! The reasons, with their evidence and their wording.

use crate::{
    report::{Edit, Repair},
    text::{one_line, some_of},
};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
pub(in crate::class) enum Review {
    /// A low mark, and one edit that makes every board right.
    NearMiss { repair: Repair },
    /// One edit makes every sliding board right, and raises the mark.
    SlidingNearMiss { repair: Repair },
    /// Every lost mark is for a right value that is written in the wrong way.
    Spelling { cost: f64 },
    DoesNotBuild {
        first_error: String,
        #[serde(default)]
        other_compiler: Option<OtherCompiler>,
    },
    /// These operations were denied where it went wrong.
    Confinement { denied: Vec<String> },
    /// The rules set no limit on speed, so it may be right.
    TimeLimit { place: Option<String>, cost: f64 },
    /// An index was out of range, which may have done no harm.
    BoundsCheck {
        /// As `game.h:27`.
        place: Option<String>,
        mark_without: f64,
    },
    /// One crash cost most of the sliding marks. Of a sample of sliding boards, so many are right.
    CostlyCrash { place: Option<String>, right: u64, asked: u64 },
    /// It can hardly slide, through a shipped adapter that nobody named.
    AdapterMayNotFit { adapter: String },
    /// Marks were lost through calls that were found by trying.
    FoundBinding { binding: String },
    /// The same board got different answers, so another run could give another mark.
    Unrepeatable { cost: f64 },
    /// Marks were lost, and some source files or archives could not be unpacked.
    LeftOut { files: Vec<String> },
    /// The folder looks like that of a section, and not of one student.
    SeveralStudents,
    /// It has no mark.
    Unmarked { status: String, cause: String },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::class) struct OtherCompiler {
    pub name: String,
    /// `None` if it does not build with this one either.
    pub mark: Option<f64>,
}

impl Review {
    pub fn repair(&self) -> Option<&Repair> {
        match self {
            Review::NearMiss { repair } | Review::SlidingNearMiss { repair } => Some(repair),
            _ => None,
        }
    }

    /// The mark that it was seen to get without this trouble, and why, in words for the student.
    pub fn other_mark(&self) -> Option<(f64, String)> {
        match self {
            Review::NearMiss { repair } | Review::SlidingNearMiss { repair } => {
                Some((repair.mark, format!("Marked as it would be after {}", repair.change())))
            }
            Review::BoundsCheck { mark_without, .. } => {
                Some((*mark_without, "Marked without bounds checks".into()))
            }
            Review::DoesNotBuild { other_compiler: Some(other), .. } => {
                Some((other.mark?, format!("Marked as {} builds it", other.name)))
            }
            _ => None,
        }
    }

    /// The reason on one line, with the first of its edits.
    pub fn with_edit(&self) -> String {
        one_line(&match self.repair().and_then(first_edit) {
            Some(edit) => format!("{self}, with {edit}"),
            None => self.to_string(),
        })
    }
}

/// As "line 40 as `if (a)`". `None` if the edit is withheld.
pub(in crate::class) fn first_edit(repair: &Repair) -> Option<String> {
    let edit @ Edit { line, now, .. } = repair.edits.first()?;
    let now = Vec::from_iter(edit.added().or(now.as_deref())?.lines().map(str::trim)).join(" ");
    Some(match now.as_str() {
        "" => format!("line {line} deleted"),
        _ if edit.added().is_some() => format!("`{now}` after line {line}"),
        _ => format!("line {line} as `{now}`"),
    })
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Review::NearMiss { repair } => {
                let (change, kind) = (repair.change(), repair.kind());
                write!(f, "a near miss: {change} ({kind}) gives {}", repair.mark)
            }
            Review::SlidingNearMiss { repair } => write!(
                f,
                "a near miss in sliding: {} ({}) makes every sliding board right, and gives {}",
                repair.change(),
                repair.kind(),
                repair.mark
            ),
            Review::Spelling { cost } => write!(
                f,
                "only spelling is wrong: the values are right, and how they are written cost {cost}"
            ),
            Review::DoesNotBuild { first_error, other_compiler } => {
                write!(f, "does not build: {first_error}")?;
                match other_compiler {
                    Some(OtherCompiler { name, mark: Some(mark) }) => {
                        write!(f, " (it builds with {name}, and then gets {mark})")
                    }
                    Some(OtherCompiler { name, mark: None }) => write!(f, " (nor with {name})"),
                    None => Ok(()),
                }
            }
            Review::Confinement { denied } => {
                write!(f, "confinement may have cost marks: it denied {}", denied.join(" and "))
            }
            Review::TimeLimit { place, cost } => {
                write!(
                    f,
                    "a time limit stopped it{}, which cost {cost}: it may be only slow",
                    at(place)
                )
            }
            Review::BoundsCheck { place, mark_without } => {
                let at = at(place);
                write!(
                    f,
                    "a bounds check stopped it{at}: with bounds checks off, it gets {mark_without}"
                )
            }
            Review::CostlyCrash { place, right, asked } => {
                write!(f, "one crash{} cost most of the sliding marks", at(place))?;
                // A board on which it crashes says nothing of how it slides.
                if 2 * right > *asked {
                    write!(f, ": {right} of {asked} sliding boards tried are right")
                } else {
                    write!(f, ", and hides how well it slides")
                }
            }
            Review::AdapterMayNotFit { adapter } => write!(
                f,
                "the adapter may not fit: {adapter} was chosen by names alone, and half or more of \
                 the sliding marks are lost"
            ),
            Review::FoundBinding { binding } => {
                write!(f, "check the binding, which was found by trying: {binding}")
            }
            Review::Unrepeatable { cost } => {
                write!(f, "unrepeatable: the same board got different answers, which cost {cost}")
            }
            Review::LeftOut { files } => write!(f, "graded without {}", some_of(files)),
            Review::SeveralStudents => write!(f, "may hold several students' work; see --depth"),
            Review::Unmarked { status, cause } => write!(f, "{status}: {cause}"),
        }
    }
}

fn at(place: &Option<String>) -> String {
    place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default()
}
