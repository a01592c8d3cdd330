//! Paints and encodes a film's frames on every core, while the caller's thread plays the game and writes
//! them out in order.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use carom_base::{Error, Result};
use carom_canvas::list::DisplayList;
use carom_raster::{Painter, Picture};

use crate::Encoder;

/// The most pixels, over all cores, that are worked on at once.
const MOST_PIXELS: usize = 1 << 25;

/// A frame, as the game leaves it.
pub(crate) enum Shot {
    Listed(DisplayList),
    /// One that is drawn over the frame before can't be painted apart from it.
    Painted(Picture),
}

struct Job<P> {
    shot: Shot,
    /// Each picture is passed on to whoever has the next frame, to compare with.
    before: Receiver<Arc<Picture>>,
    after: Sender<Arc<Picture>>,
    done: Sender<Result<P>>,
}

/// Passes each of the `shots` through the encoder to `write`.
pub(crate) fn develop<P: Send>(
    shots: &mut dyn Iterator<Item = Result<Shot>>,
    size: [u16; 2],
    encoder: &Encoder<P>,
    write: &mut dyn FnMut(Result<P>) -> Result,
) -> Result {
    let room = MOST_PIXELS / (usize::from(size[0]) * usize::from(size[1]));
    let cores = thread::available_parallelism().map_or(1, usize::from).min(room).max(1);
    let stopped = || Err(Error::new("a frame couldn't be painted"));
    thread::scope(|scope| {
        let hire = |_| {
            let (worker, jobs) = channel();
            scope.spawn(move || work(jobs, size, encoder));
            worker
        };
        let workers: Vec<_> = (0..cores).map(hire).collect();
        let (mut waiting, mut latest) = (VecDeque::new(), channel().1);
        for (shot, worker) in shots.zip(workers.iter().cycle()) {
            let ((after, next), (done, piece)) = (channel(), channel());
            let before = std::mem::replace(&mut latest, next);
            _ = worker.send(Job { shot: shot?, before, after, done });
            waiting.push_back(piece);
            if waiting.len() >= 2 * cores {
                waiting
                    .drain(..1)
                    .try_for_each(|piece| write(piece.recv().unwrap_or_else(|_| stopped())))?;
            }
        }
        waiting.into_iter().try_for_each(|piece| write(piece.recv().unwrap_or_else(|_| stopped())))
    })
}

/// A send fails only once the film has been given up, or has ended.
fn work<P>(jobs: Receiver<Job<P>>, size: [u16; 2], encoder: &Encoder<P>) {
    let mut painter = Painter::new(Rc::default());
    for Job { shot, before, after, done } in jobs {
        let picture = Arc::new(match shot {
            Shot::Listed(list) => painter.picture(&list, &list.commands, size),
            Shot::Painted(picture) => picture,
        });
        _ = after.send(Arc::clone(&picture));
        _ = done.send(encoder(&picture, &|| before.recv().ok()));
    }
}
