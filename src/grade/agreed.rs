//! Remembers the last settings that this thread checked, and the terms that it agreed under them.
//! A fuzz target makes its settings and its candidate anew for each input, and both stay the same.

use super::{settings::Settings, terms::Terms};
use crate::{Error, candidate::Offer, spec::Domain};
use std::{cell::RefCell, rc::Rc};

struct Last {
    settings: Settings,
    domain: Rc<Domain>,
    terms: Option<(Offer, Rc<Terms>)>,
}

thread_local! {
    static LAST: RefCell<Option<Last>> = const { RefCell::new(None) };
}

#[inline]
fn under<T>(
    settings: &Settings,
    read: impl FnOnce(&mut Last) -> Result<T, Error>,
) -> Result<T, Error> {
    LAST.with_borrow_mut(|last| match last {
        Some(last) if are_alike(&last.settings, settings) => read(last),
        _ => {
            let domain = Rc::new(settings.validate()?);
            read(last.insert(Last { settings: settings.clone(), domain, terms: None }))
        }
    })
}

// A fuzzer pays for each copy of a branch that an input reaches.
#[inline(never)]
fn are_alike(earlier: &Settings, now: &Settings) -> bool {
    earlier == now
}

/// See [`Settings::validate`].
pub(crate) fn domain(settings: &Settings) -> Result<Rc<Domain>, Error> {
    under(settings, |last| Ok(Rc::clone(&last.domain)))
}

/// See [`Terms::agree`].
#[inline]
pub(super) fn terms(settings: &Settings, offer: &Offer) -> Result<Rc<Terms>, Error> {
    under(settings, |last| match &last.terms {
        Some((earlier, terms)) if earlier == offer => Ok(Rc::clone(terms)),
        _ => {
            let terms =
                Rc::new(Terms::agree(settings, Domain::clone(&last.domain), offer.clone())?);
            last.terms = Some((offer.clone(), Rc::clone(&terms)));
            Ok(terms)
        }
    })
}
