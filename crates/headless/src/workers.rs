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
pub(crate) enum PendingFrame {
    Listed(DisplayList),
    /// One that is drawn over the frame before can't be painted apart from it.
    Painted(Picture),
}

struct Job<P> {
    frame: PendingFrame,
    /// Each picture is passed on to whoever has the next frame, to compare with.
    before: Receiver<Arc<Picture>>,
    after: Sender<Arc<Picture>>,
    done: Sender<Result<P>>,
}

/// Passes each of the `pending` through the encoder to `write`.
pub(crate) fn encode_frames<P: Send>(
    pending: &mut dyn Iterator<Item = Result<PendingFrame>>,
    size: [u16; 2],
    encoder: &Encoder<P>,
    write: &mut dyn FnMut(Result<P>) -> Result,
) -> Result {
    let room = MOST_PIXELS / (usize::from(size[0]) * usize::from(size[1]));
    let cores = thread::available_parallelism().map_or(1, usize::from).min(room).max(1);
    let stopped = || Err(Error::new("a frame couldn't be painted"));
    thread::scope(|scope| {
        let spawn = |_| {
            let (worker, jobs) = channel();
            scope.spawn(move || work(jobs, size, encoder));
            worker
        };
        let workers: Vec<_> = (0..cores).map(spawn).collect();
        let (mut waiting, mut latest) = (VecDeque::new(), channel().1);
        for (frame, worker) in pending.zip(workers.iter().cycle()) {
            let ((after, next), (done, packet)) = (channel(), channel());
            let before = std::mem::replace(&mut latest, next);
            _ = worker.send(Job { frame: frame?, before, after, done });
            waiting.push_back(packet);
            if waiting.len() >= 2 * cores {
                waiting
                    .drain(..1)
                    .try_for_each(|packet| write(packet.recv().unwrap_or_else(|_| stopped())))?;
            }
        }
        waiting
            .into_iter()
            .try_for_each(|packet| write(packet.recv().unwrap_or_else(|_| stopped())))
    })
}

/// A send fails only once the film has been given up, or has ended.
fn work<P>(jobs: Receiver<Job<P>>, size: [u16; 2], encoder: &Encoder<P>) {
    let mut painter = Painter::new(Rc::default());
    for Job { frame, before, after, done } in jobs {
        let picture = Arc::new(match frame {
            PendingFrame::Listed(list) => painter.picture(&list, &list.commands, size),
            PendingFrame::Painted(picture) => picture,
        });
        _ = after.send(Arc::clone(&picture));
        _ = done.send(encoder(&picture, &|| before.recv().ok()));
    }
}
