//! Threads behind a bounded queue, for work that must stay off the request threads.

use crate::problem::{Problem, Result};
use crossbeam_channel::{Sender, bounded};
use std::panic::{AssertUnwindSafe, catch_unwind};
use tokio::sync::oneshot;

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// Threads that each keep a state `S`, such as a connection. They end when this is dropped.
pub(crate) struct Workers<S>(Sender<Job<S>>);

impl<S: 'static> Workers<S> {
    pub fn start(
        name: &str,
        threads: usize,
        queue: usize,
        state: impl Fn() -> S + Clone + Send + 'static,
    ) -> Self {
        let (sender, jobs) = bounded::<Job<S>>(queue);
        for _ in 0..threads {
            let (jobs, new_state) = (jobs.clone(), state.clone());
            spawn(name, move || {
                let mut state = new_state();
                for job in jobs {
                    if catch_unwind(AssertUnwindSafe(|| job(&mut state))).is_err() {
                        state = new_state();
                    }
                }
            });
        }
        Self(sender)
    }

    /// Waits for `work` to be done, or refuses at once if the queue is full.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut S) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        ask(&self.0, |reply| -> Job<S> {
            Box::new(move |state| {
                if !reply.is_closed() {
                    _ = reply.send(work(state));
                }
            })
        })
        .await
    }
}

/// Where the answer to a job goes. Sending fails only if the client has left, which is no fault.
pub(crate) type Reply<T> = oneshot::Sender<Result<T>>;

/// Queues a job and waits for its reply.
pub(crate) async fn ask<J, T>(queue: &Sender<J>, job: impl FnOnce(Reply<T>) -> J) -> Result<T> {
    let (reply, answer) = oneshot::channel();
    queue.try_send(job(reply)).map_err(|_| Problem::busy())?;
    answer.await.unwrap_or_else(|_| Err(Problem::busy()))
}

pub(crate) fn spawn(
    name: &str,
    work: impl FnOnce() + Send + 'static,
) -> std::thread::JoinHandle<()> {
    std::thread::Builder::new()
        .name(name.into())
        .spawn(work)
        .expect("the system starts a thread")
}

#[cfg(test)]
mod tests {
    use super::*;
    use futures_util::FutureExt;

    #[tokio::test]
    async fn a_full_queue_refuses_at_once_and_a_panic_loses_no_thread() {
        let workers = Workers::start("test", 1, 1, || ());
        let ((started, has_started), (finish, may_finish)) = (bounded(0), bounded::<()>(0));
        let mut first = Box::pin(workers.run::<()>(move |()| {
            started.send(()).unwrap();
            _ = may_finish.recv();
            panic!("a fault in one job")
        }));
        assert!((&mut first).now_or_never().is_none());
        has_started.recv().unwrap();
        let mut queued = Box::pin(workers.run(|()| Ok(2)));
        assert!((&mut queued).now_or_never().is_none());

        assert_eq!(
            workers.run(|()| Ok(3)).now_or_never(),
            Some(Err(Problem::busy()))
        );
        drop(finish);
        assert_eq!((first.await, queued.await), (Err(Problem::busy()), Ok(2)));
    }
}
