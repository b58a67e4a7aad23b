//! The mistakes that real engines make, each as a model that can be run.

#[cfg(feature = "cli")]
pub(crate) mod builtin;
mod catalogue;
mod fault;
mod game_model;
mod model;
mod stages;
mod symptom;

pub(crate) use catalogue::CATALOGUE;
pub(crate) use fault::{Fault, Shape, Tweak, Variant};
pub(crate) use game_model::GameModel;
pub(crate) use model::Model;
pub(crate) use symptom::{Symptom, Symptoms};
