//! Answers the editor's messages, and keeps its diagnostics current.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{io, mem};

use gen_lsp_types::{
    CodeActionParams, Diagnostic, DidChangeTextDocumentParams, DidChangeWatchedFilesParams,
    DidChangeWorkspaceFoldersParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    HoverParams, MarkupKind, PublishDiagnosticsParams, TextDocumentContentChangeEvent as Change,
    Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use vmsslint_core::{FRONTENDS, Role};
use vmsslint_workspace::{Settings, name};

use super::actions::{Actions, FIX_ALL};
use super::documents::{Document, Documents, path_of};
use super::project::{News, Project, home_of};
use super::reference::Reference;
use super::text::Text;
use super::wire::send;
use super::{diagnostics, hover};
use crate::output::console;

type Answer<T = Value> = Result<T, (ErrorCode, String)>;

#[derive(Default)]
pub(super) struct Server {
    /// What the editor can do. Set by its first request.
    client: Option<Value>,
    is_shut_down: bool,
    folders: Vec<PathBuf>,
    documents: Documents,
    projects: BTreeMap<PathBuf, Project>,
    news: News,
    /// The diagnostics that the editor shows, with the version of the text.
    shown: HashMap<Uri, (Option<i32>, Vec<Diagnostic>)>,
    reference: Reference,
}

impl Server {
    pub(super) fn is_shut_down(&self) -> bool {
        self.is_shut_down
    }

    /// Handles some messages in order, and breaks at `exit`.
    pub(super) fn take(&mut self, batch: Vec<Message>) -> io::Result<ControlFlow<()>> {
        let cancelled: Vec<_> = (batch.iter())
            .filter_map(|message| match message {
                Message::Notification(it) if it.method == "$/cancelRequest" => it.params.get("id"),
                _ => None,
            })
            .cloned()
            .collect();
        for message in batch {
            match message {
                Message::Request(Request { id, method, params }) => {
                    let answer = if cancelled.contains(&json!(id)) {
                        Err((ErrorCode::RequestCanceled, "The request was cancelled.".into()))
                    } else {
                        self.turn_to(&params["textDocument"]["uri"]);
                        self.publish()?;
                        guarded(|| self.answer(&method, params))
                    };
                    send(match answer {
                        Ok(result) => Response::new_ok(id, result),
                        Err((code, message)) => Response::new_err(id, code as i32, message),
                    })?;
                }
                Message::Notification(it) if it.method == "exit" => {
                    return Ok(ControlFlow::Break(()));
                }
                _ if self.client.is_none() || self.is_shut_down => {}
                Message::Notification(it) if it.method == "initialized" => self.watch()?,
                Message::Notification(Notification { method, params }) => {
                    if let Err((_, message)) = guarded(|| self.note(&method, params)) {
                        console::complain(&format!("`{method}` was skipped. {message}"));
                    }
                }
                Message::Response(_) => {}
            }
        }
        self.publish().map(ControlFlow::Continue)
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        match method {
            _ if self.is_shut_down => refuse(ErrorCode::InvalidRequest, "The server is shut down."),
            "initialize" if self.client.is_some() => {
                refuse(ErrorCode::InvalidRequest, "`initialize` may come only once.")
            }
            "initialize" => Ok(self.initialize(&params)),
            _ if self.client.is_none() => {
                refuse(ErrorCode::ServerNotInitialized, "`initialize` has to come first.")
            }
            "shutdown" => {
                self.is_shut_down = true;
                Ok(Value::Null)
            }
            "textDocument/hover" => {
                let asked = parse::<HoverParams>(params)?.text_document_position_params;
                let formats = self.capability("/textDocument/hover/contentFormat").as_array();
                let is_plain = formats.is_some_and(|it| !it.contains(&json!("markdown")));
                let kind = if is_plain { MarkupKind::PlainText } else { MarkupKind::Markdown };
                let found = self.enter(&asked.text_document.uri).and_then(|(document, project)| {
                    hover::at(asked.position, document, project, &self.documents, kind)
                });
                Ok(json!(found))
            }
            "textDocument/codeAction" => {
                let asked: CodeActionParams = parse(params)?;
                let Self { documents, reference, .. } = &*self;
                let has_versions = self.can("/workspace/workspaceEdit/documentChanges");
                let found = self.enter(&asked.text_document.uri).map(|(document, project)| {
                    Actions { document, project, documents, reference, has_versions }.answer(&asked)
                });
                Ok(json!(found.unwrap_or_default()))
            }
            _ => refuse(ErrorCode::MethodNotFound, "vmsslint does not offer this."),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"].as_array().into_iter().flatten();
        let uris = folders.map(|it| &it["uri"]).chain([&params["rootUri"]]);
        self.folders = uris.filter_map(|it| path_of(&Uri(it.as_str()?.into()))).collect();
        self.folders.extend(params["rootPath"].as_str().map(PathBuf::from));
        self.client = Some(params["capabilities"].clone());
        json!({
            "serverInfo": { "name": "vmsslint", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                // With whole texts, one message that cannot be read does not spoil the later ones.
                "textDocumentSync": { "openClose": true, "change": 1, "save": true },
                "hoverProvider": true,
                "codeActionProvider": { "codeActionKinds": ["quickfix", "source.fixAll", FIX_ALL] },
                "workspace": {
                    "workspaceFolders": { "supported": true, "changeNotifications": true },
                },
            },
        })
    }

    /// An expression may read a file of any name.
    fn watch(&self) -> io::Result<()> {
        if !self.can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            return Ok(());
        }
        let params = json!({ "registrations": [{
            "id": "files",
            "method": "workspace/didChangeWatchedFiles",
            "registerOptions": { "watchers": [{ "globPattern": "**/*" }] },
        }] });
        send(Request::new(0.into(), "client/registerCapability".into(), params))
    }

    fn note(&mut self, method: &str, params: Value) -> Answer<()> {
        match method {
            "textDocument/didOpen" => {
                let item = parse::<DidOpenTextDocumentParams>(params)?.text_document;
                self.shown.entry(item.uri.clone()).and_modify(|it| it.0 = None);
                self.edit(item.uri, item.version, Text::new(&item.text));
            }
            "textDocument/didChange" => {
                let change: DidChangeTextDocumentParams = parse(params)?;
                let uri = change.text_document.text_document_identifier.uri;
                let Some(Document { mut text, .. }) = self.documents.remove(&uri) else {
                    return Ok(());
                };
                for event in change.content_changes {
                    match event {
                        Change::TextDocumentContentChangePartial(it) => {
                            text.replace(it.range, &it.text);
                        }
                        Change::TextDocumentContentChangeWholeDocument(it) => {
                            text = Text::new(&it.text);
                        }
                    }
                }
                self.edit(uri, change.text_document.version, text);
            }
            "textDocument/didClose" => {
                let uri = parse::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.news.is_rearranged |= self.documents.remove(&uri).is_some();
            }
            "textDocument/didSave" => self.news.is_rearranged = true,
            "workspace/didChangeWatchedFiles" => {
                let changes = parse::<DidChangeWatchedFilesParams>(params)?.changes;
                changes.iter().filter_map(|it| path_of(&it.uri)).for_each(|it| self.changed(&it));
            }
            "workspace/didChangeWorkspaceFolders" => {
                let event = parse::<DidChangeWorkspaceFoldersParams>(params)?.event;
                let removed: Vec<_> =
                    event.removed.iter().flat_map(|it| path_of(&it.uri)).collect();
                self.folders.retain(|folder| !removed.contains(folder));
                self.folders.extend(event.added.iter().filter_map(|it| path_of(&it.uri)));
                self.news.is_rearranged = true;
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, uri: Uri, version: i32, text: Text) {
        let Some(path) = path_of(&uri) else { return };
        self.news.is_rearranged |= path.ends_with(Settings::FILE_NAME);
        self.news.edited.insert(name::real(&name::of(&path)));
        self.documents.insert(Document { uri, path, version, text });
    }

    /// Makes the text of a document count, if its file is open under another name too.
    fn turn_to(&mut self, uri: &Value) {
        let shadowed = self.documents.shadowed().find(|it| *uri == *it.0.uri.0);
        if let Some((it, _)) = shadowed {
            self.edit(it.uri.clone(), it.version, it.text.clone());
        }
    }

    /// Notes a change on the disk, where the editor's text does not hide it.
    fn changed(&mut self, path: &Path) {
        let name = name::of(path);
        if name.contains("/.git/") || self.documents.get(&name).is_some() {
            return;
        }
        let real = name::real(&name);
        self.news.is_any_changed = true;
        self.news.is_rearranged |= FRONTENDS.role_of_name(&name) != Some(Role::Other)
            || path.ends_with(Settings::FILE_NAME)
            || path.ends_with(".gitignore")
            || path.is_dir()
            || self.projects.values().any(|it| it.reads_within(&real));
    }

    /// Checks what the news concern, and sends the diagnostics that differ from those shown.
    fn publish(&mut self) -> io::Result<()> {
        let mut news = mem::take(&mut self.news);
        news.is_rearranged |= !self.projects.values().all(Project::is_current);
        if news == News::default() || self.is_shut_down {
            return Ok(());
        }
        let mut homes = BTreeMap::<_, Vec<_>>::new();
        let (mut now, mut seen) = (HashMap::new(), HashSet::new());
        for document in self.documents.all() {
            homes.entry(home_of(&document.path, &self.folders)).or_default().push(document);
            now.insert(document.uri.clone(), (Some(document.version), Vec::new()));
        }
        let mut earlier = mem::take(&mut self.projects);
        for (home, open) in homes {
            let mut project = earlier.remove(&home).unwrap_or_else(|| Project::new(home.clone()));
            let found = guarded(|| {
                let cannot = |error| format!("Cannot enter `{}`: {error}.", home.display());
                project.enter().map_err(|error| (ErrorCode::RequestFailed, cannot(error)))?;
                let paths: Vec<_> = open.iter().map(|it| &*it.path).collect();
                project.refresh(&paths, &self.documents, &news);
                Ok(diagnostics::of_project(&project, &self.documents, &self.reference))
            });
            self.projects.extend(found.is_ok().then_some((home, project)));
            let failed = |(_, failure): (_, String)| {
                open.iter().map(|it| (it.uri.clone(), diagnostics::of_failure(&failure))).collect()
            };
            for (uri, diagnostic) in found.unwrap_or_else(failed) {
                // Several roots, or several names of one file, may give the same.
                if seen.insert((uri.clone(), diagnostic.clone())) {
                    now.entry(uri).or_default().1.push(diagnostic);
                }
            }
        }
        for (document, counted) in self.documents.shadowed() {
            let is_same = document.text.content() == counted.text.content();
            let known = if is_same { now.get(&counted.uri) } else { self.shown.get(&document.uri) };
            let diagnostics = known.map(|it| it.1.clone()).unwrap_or_default();
            now.insert(document.uri.clone(), (Some(document.version), diagnostics));
        }
        let gone = self.shown.keys().filter(|uri| !now.contains_key(uri));
        let gone = gone.map(|uri| (uri.clone(), Default::default()));
        let changed = now.iter().filter(|(uri, new)| self.shown.get(uri) != Some(new));
        for (uri, (version, diagnostics)) in
            gone.chain(changed.map(|(a, b)| (a.clone(), b.clone())))
        {
            let params = PublishDiagnosticsParams { uri, version, diagnostics };
            send(Notification::new("textDocument/publishDiagnostics".into(), params))?;
        }
        self.shown = now;
        Ok(())
    }

    fn enter(&self, uri: &Uri) -> Option<(&Document, &Project)> {
        let document = self.documents.at(uri)?;
        let project = self.projects.get(&home_of(&document.path, &self.folders))?;
        project.enter().ok().map(|()| (document, project))
    }

    fn can(&self, capability: &str) -> bool {
        self.capability(capability) == true
    }

    fn capability(&self, path: &str) -> &Value {
        self.client.as_ref().and_then(|it| it.pointer(path)).unwrap_or(&Value::Null)
    }
}

/// The cause is left out, because it may quote the text of a file.
fn parse<T: DeserializeOwned>(params: Value) -> Answer<T> {
    let invalid = |_| (ErrorCode::InvalidParams, "Its parameters are not the protocol's.".into());
    serde_json::from_value(params).map_err(invalid)
}

/// A bug that one text brings out must not end the server.
fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    let bug = "vmsslint failed on this text. This is a bug, and its log says where.";
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err((ErrorCode::InternalError, bug.into())))
}
