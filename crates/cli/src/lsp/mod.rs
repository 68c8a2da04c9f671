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
mod text;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{panic, thread};

use lsp_server::Message;

use crate::exit::{Failure, Result, Status};
use crate::output::console;
use crate::parallel::STACK_BYTES;
use server::Server;

pub(crate) fn run() -> Result<Status> {
    // A panic's own message could quote a secret.
    panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        console::complain(&format!("vmsslint failed at {place}. This is a bug."));
    }));
    let (sender, messages) = channel();
    let failed = |error: io::Error| Failure(format!("The language server stopped: {error}."));
    thread::Builder::new().spawn(move || listen(&sender)).map_err(failed)?;
    let server = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || serve(&messages));
    server.map_err(failed)?.join().unwrap_or(Ok(Status::Refused)).map_err(failed)
}

fn listen(sender: &Sender<Message>) {
    let mut input = io::stdin().lock();
    loop {
        match Message::read(&mut input) {
            Ok(Some(message)) => _ = sender.send(message),
            // The error quotes the message, which may hold a secret.
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                console::complain("A message was skipped: it is not valid in the protocol.");
            }
            Ok(None) | Err(_) => return,
        }
    }
}

/// Takes all messages that have come before it checks anything, so that it keeps up with typing.
fn serve(messages: &Receiver<Message>) -> io::Result<Status> {
    let mut server = Server::default();
    while let Ok(first) = messages.recv() {
        let batch: Vec<_> = [first].into_iter().chain(messages.try_iter()).collect();
        if server.take(batch)?.is_break() {
            break;
        }
    }
    // The protocol asks for status 1 if the client did not say `shutdown`.
    Ok(if server.is_shut_down() { Status::Clean } else { Status::Findings })
}
