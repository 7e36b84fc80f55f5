//! Long work, cut into slices between which its caller can do something else.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// The steps in one slice: some tens of milliseconds.
const SLICE: usize = 2_000_000;

/// Counts steps, not time, so that the same input is always cut at the same places.
#[derive(Default)]
pub(crate) struct Pace {
    spent: usize,
}

impl Pace {
    /// Ends the slice if `steps` use it up.
    pub(crate) async fn spend(&mut self, steps: usize) {
        self.spent += steps;
        poll_fn(|_| match self.spent {
            ..SLICE => Poll::Ready(()),
            _ => {
                self.spent = 0;
                Poll::Pending
            }
        })
        .await;
    }
}

/// Work that is done a slice at a time. Dropping it gives it up.
#[must_use]
pub struct Work<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Work<T> {
    pub(crate) fn new(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    /// Does one slice. Returns the result, or the rest of the work.
    pub fn advance(mut self) -> Result<T, Self> {
        match self.0.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Ok(result),
            Poll::Pending => Err(self),
        }
    }

    /// Does all of it.
    pub fn finish(mut self) -> T {
        loop {
            match self.advance() {
                Ok(result) => return result,
                Err(rest) => self = rest,
            }
        }
    }
}
