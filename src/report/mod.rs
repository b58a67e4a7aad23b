//! Renderings of a [`Report`](crate::Report). They only read it.

#[cfg(feature = "cli")]
pub(crate) mod feedback;
#[cfg(feature = "cli")]
pub(crate) mod gradescope;
#[cfg(feature = "cli")]
pub(crate) mod html;
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod junit;
pub(crate) mod palette;
pub(crate) mod text;
pub(crate) mod view;
