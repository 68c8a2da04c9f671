//! `vmsslint lsp`, the language server. It shows an editor what `check` and `fix` would do with
//! the texts that are open in it.

mod actions;
mod diagnostics;
mod documents;
mod hover;
mod places;
mod project;
mod reference;
mod server;
mod stamps;
mod text;
mod wire;

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;
use std::{io, panic, thread};

use lsp_server::Message;

use crate::exit::{Failure, Result, Status};
use crate::output::console;
use crate::parallel::STACK_BYTES;
use server::Server;

/// How often an idle server looks whether the files that it has read have changed.
const POLL: Duration = Duration::from_secs(2);

pub(crate) fn run() -> Result<Status> {
    // A panic's own message could quote a secret.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        console::complain(&format!("vmsslint failed at {place}. This is a bug."));
    }));
    let (sender, messages) = channel();
    let failed = |error: io::Error| Failure(format!("The language server stopped: {error}."));
    thread::Builder::new().spawn(move || wire::listen(&sender)).map_err(failed)?;
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&messages));
    server.map_err(failed)?.join().unwrap_or(Ok(Status::Refused)).map_err(failed)
}

/// Takes all messages that have come before it checks anything, so that it keeps up with typing.
fn serve(messages: &Receiver<Message>) -> io::Result<Status> {
    let mut server = Server::default();
    loop {
        let first = match messages.recv_timeout(POLL) {
            Err(RecvTimeoutError::Disconnected) => break,
            first => first.ok(),
        };
        let batch: Vec<_> = first.into_iter().chain(messages.try_iter()).collect();
        if server.take(batch)?.is_break() {
            break;
        }
    }
    // The protocol asks for status 1 if the client did not say `shutdown`.
    Ok(if server.is_shut_down() { Status::Clean } else { Status::Findings })
}
