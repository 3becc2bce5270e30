//! The main loop: messages from the editor, changes on disk, and the results of audits.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bestiary_core::{Project, ProjectPath, assist};
use crossbeam_channel::{Receiver, Sender, select};
use lsp_server::{Connection, ErrorCode, Message, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, Exit, Notification,
    PublishDiagnostics, ShowMessage,
};
use lsp_types::request::{
    CodeActionRequest, Completion, GotoDefinition, HoverRequest, InlayHintRefreshRequest,
    InlayHintRequest, Request, Shutdown,
};
use lsp_types::{
    InitializeParams, MessageType, ShowMessageParams, TextDocumentPositionParams, Uri,
};
use serde_json::{Value, from_value};

use crate::diagnostics::{self, ByFile, Published};
use crate::document::Document;
use crate::workspace::{Buffer, Workspace};
use crate::{Changes, Disk, actions, completion, explanations, places};

/// How long typing must pause before an audit.
const PAUSE: Duration = Duration::from_millis(100);

pub struct Server<'a> {
    connection: &'a Connection,
    disk: &'a dyn Disk,
    homes: Vec<Home>,
    /// Each open buffer's home, and its name there.
    open: HashMap<String, (usize, ProjectPath)>,
    events: (Sender<Event>, Receiver<Event>),
    /// Threads of their own, so that a keystroke never queues behind an audit.
    auditors: rayon::ThreadPool,
    is_auditing: bool,
    last_change: Instant,
    /// The id of our last request to refresh inlay hints. `None` if the editor takes none.
    hint_refreshes: Option<i32>,
}

/// A workspace, and how far the editor's view of it lags.
struct Home {
    workspace: Workspace,
    published: Published,
    needs_check: bool,
    needs_audit: bool,
}

/// News of one home.
enum Event {
    Changed(usize, Result<Changes>),
    Audited(usize, ByFile),
}

impl<'a> Server<'a> {
    pub fn new(
        connection: &'a Connection,
        disk: &'a dyn Disk,
        params: &InitializeParams,
    ) -> Result<Self> {
        let hints = params.capabilities.workspace.as_ref().and_then(|can| can.inlay_hint.as_ref());
        let spare_cores = (rayon::current_num_threads() - 1).max(1);
        Ok(Self {
            connection,
            disk,
            homes: Vec::new(),
            open: HashMap::new(),
            events: crossbeam_channel::unbounded(),
            auditors: rayon::ThreadPoolBuilder::new().num_threads(spare_cores).build()?,
            is_auditing: false,
            last_change: Instant::now(),
            hint_refreshes: hints.filter(|hints| hints.refresh_support == Some(true)).map(|_| 0),
        })
    }

    /// `true` if the editor asked for a shutdown before it left.
    pub fn run(mut self, folders: &[PathBuf]) -> Result<bool> {
        let (disk, messages, events) =
            (self.disk, &self.connection.receiver, self.events.1.clone());
        for root in folders.iter().filter_map(|folder| disk.root(folder)) {
            let home = self.home(root, None);
            self.show_failure(home);
        }
        loop {
            // Of several keystrokes that are waiting, only the last is checked.
            if messages.is_empty() {
                self.check_open_files();
            }
            let pause = if !self.is_auditing && self.homes.iter().any(|home| home.needs_audit) {
                crossbeam_channel::at(self.last_change + PAUSE)
            } else {
                crossbeam_channel::never()
            };
            select! {
                recv(messages) -> message => match message {
                    Ok(Message::Request(request)) if request.method == Shutdown::METHOD => {
                        return Ok(self.shut_down(request));
                    }
                    Ok(Message::Request(request)) => self.answer(request),
                    Ok(Message::Notification(note)) if note.method != Exit::METHOD => {
                        let heard = self.hear(note);
                        self.show_failure(heard);
                    }
                    Ok(Message::Response(_)) => {}
                    _ => return Ok(false),
                },
                recv(events) -> event => self.receive(event?),
                recv(pause) -> _ => self.start_audit(),
            }
        }
    }

    /// Editors go on closing buffers until they say `exit`.
    fn shut_down(&self, request: lsp_server::Request) -> bool {
        self.send(Response::new_ok(request.id, ()));
        for message in &self.connection.receiver {
            if let Message::Request(late) = message {
                let why = "the server is shutting down".into();
                self.send(Response::new_err(late.id, ErrorCode::InvalidRequest as i32, why));
            }
        }
        true
    }

    fn answer(&mut self, lsp_server::Request { id, method, params }: lsp_server::Request) {
        self.check_open_files();
        let at = |place: TextDocumentPositionParams| {
            Some((self.document(&place.text_document.uri)?, place.position))
        };
        let result = match method.as_str() {
            Completion::METHOD => reply::<Completion>(params, |params| {
                at(params.text_document_position)
                    .and_then(|(document, at)| completion::complete(document, at))
            }),
            HoverRequest::METHOD => reply::<HoverRequest>(params, |params| {
                at(params.text_document_position_params)
                    .and_then(|(document, at)| explanations::hover(document, at))
            }),
            GotoDefinition::METHOD => reply::<GotoDefinition>(params, |params| {
                at(params.text_document_position_params)
                    .and_then(|(document, at)| explanations::definition(document, at))
            }),
            InlayHintRequest::METHOD => reply::<InlayHintRequest>(params, |params| {
                Some(explanations::hints(self.document(&params.text_document.uri)?, params.range))
            }),
            CodeActionRequest::METHOD => reply::<CodeActionRequest>(params, |params| {
                Some(actions::offer(self.document(&params.text_document.uri)?, params))
            }),
            _ => {
                let why = format!("`{method}` is not supported");
                return self.send(Response::new_err(id, ErrorCode::MethodNotFound as i32, why));
            }
        };
        self.send(match result {
            Ok(result) => Response::new_ok(id, result),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        });
    }

    fn document(&self, uri: &Uri) -> Option<Document<'_>> {
        let (home, path) = self.open.get(uri.as_str())?;
        let workspace = &self.homes[*home].workspace;
        Some(Document { workspace, file: workspace.project.file(path)? })
    }

    fn hear(&mut self, note: lsp_server::Notification) -> Result<()> {
        match note.method.as_str() {
            DidOpenTextDocument::METHOD => {
                let opened = read::<DidOpenTextDocument>(note)?.text_document;
                self.edit(Buffer { uri: opened.uri, version: opened.version }, opened.text)?;
            }
            DidChangeTextDocument::METHOD => {
                let mut params = read::<DidChangeTextDocument>(note)?;
                let buffer =
                    Buffer { uri: params.text_document.uri, version: params.text_document.version };
                if let Some(whole) = params.content_changes.pop() {
                    self.edit(buffer, whole.text)?;
                }
            }
            DidCloseTextDocument::METHOD => {
                let uri = read::<DidCloseTextDocument>(note)?.text_document.uri;
                if let Some((home, path)) = self.open.remove(uri.as_str()) {
                    self.change(home).close(path);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn edit(&mut self, buffer: Buffer, text: String) -> Result<()> {
        let known = self.open.get(buffer.uri.as_str()).cloned();
        let place = if known.is_some() { known } else { self.adopt(&buffer.uri, &text)? };
        if let Some((home, path)) = place {
            self.open.insert(buffer.uri.as_str().into(), (home, path.clone()));
            self.change(home).edit(path, buffer, text);
        }
        Ok(())
    }

    /// Finds a buffer its home. Editors send every TOML file, and most are none of our business.
    fn adopt(&mut self, uri: &Uri, text: &str) -> Result<Option<(usize, ProjectPath)>> {
        let Some(file) = places::path(uri) else { return Ok(None) };
        let place = match self.disk.root(&file) {
            Some(root) => self.disk.name(root, &file).map(|path| (root, path, false)),
            None if assist::looks_like_an_entry(text) => {
                let name = file.file_name().and_then(|name| ProjectPath::new(name.to_str()?));
                file.parent().zip(name).map(|(folder, name)| (folder, name, true))
            }
            None => None,
        };
        let Some((root, path, is_loose)) = place else { return Ok(None) };
        Ok(Some((self.home(root, is_loose.then(|| path.clone()))?, path)))
    }

    /// Loads a project the first time that it is asked for.
    fn home(&mut self, root: &Path, loose: Option<ProjectPath>) -> Result<usize> {
        let is_it = |home: &Home| home.workspace.root == root && home.workspace.loose == loose;
        if let Some(home) = self.homes.iter().position(is_it) {
            return Ok(home);
        }
        let (home, events) = (self.homes.len(), self.events.0.clone());
        let read = self.disk.reader(root)?;
        let project = match loose {
            Some(_) => Project::default(),
            None => self.disk.load(
                root,
                Box::new(move |changes| _ = events.send(Event::Changed(home, changes))),
            )?,
        };
        let workspace =
            Workspace { root: root.into(), loose, project, read, buffers: Default::default() };
        self.homes.push(Home {
            workspace,
            published: Published::default(),
            needs_check: false,
            needs_audit: true,
        });
        Ok(home)
    }

    fn change(&mut self, home: usize) -> &mut Workspace {
        self.last_change = Instant::now();
        let home = &mut self.homes[home];
        (home.needs_check, home.needs_audit) = (true, true);
        &mut home.workspace
    }

    fn check_open_files(&mut self) {
        let mut news = Vec::new();
        for Home { workspace, published, needs_check, .. } in &mut self.homes {
            if std::mem::take(needs_check) {
                let open: Vec<_> = workspace
                    .buffers
                    .keys()
                    .filter_map(|path| workspace.project.file(path))
                    .collect();
                news.extend(
                    published.open_files(workspace, diagnostics::find(workspace, Some(&open))),
                );
            }
        }
        news.into_iter().for_each(|news| self.notify::<PublishDiagnostics>(news));
    }

    fn start_audit(&mut self) {
        let Some(home) = self.homes.iter().position(|home| home.needs_audit) else { return };
        (self.homes[home].needs_audit, self.is_auditing) = (false, true);
        let (workspace, events) = (self.homes[home].workspace.clone(), self.events.0.clone());
        self.auditors.spawn(move || {
            _ = events.send(Event::Audited(home, diagnostics::find(&workspace, None)))
        });
    }

    fn receive(&mut self, event: Event) {
        match event {
            Event::Changed(home, Ok(changes)) => self.change(home).follow(changes),
            Event::Changed(_, failure) => self.show_failure(failure),
            Event::Audited(home, found) => {
                self.is_auditing = false;
                let Home { workspace, published, needs_audit, .. } = &mut self.homes[home];
                // Its text has changed since, and another audit is due.
                if !*needs_audit {
                    let news = published.all_files(workspace, found);
                    news.into_iter().for_each(|news| self.notify::<PublishDiagnostics>(news));
                    self.refresh_hints();
                }
            }
        }
    }

    /// A variant's numbers change when its parent's file does.
    fn refresh_hints(&mut self) {
        self.hint_refreshes = self.hint_refreshes.map(|id| id + 1);
        if let Some(id) = self.hint_refreshes {
            self.send(lsp_server::Request::new(
                id.into(),
                InlayHintRefreshRequest::METHOD.into(),
                (),
            ));
        }
    }

    fn show_failure<T>(&self, result: Result<T>) {
        if let Err(error) = result {
            let message = format!("bestiary: {error:#}");
            self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::ERROR, message });
        }
    }

    fn notify<N: Notification>(&self, params: N::Params) {
        self.send(lsp_server::Notification::new(N::METHOD.into(), params));
    }

    /// If the editor has gone, the main loop learns so from its input.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }
}

fn reply<R: Request>(
    params: Value,
    answer: impl FnOnce(R::Params) -> R::Result,
) -> serde_json::Result<Value> {
    serde_json::to_value(answer(from_value(params)?))
}

fn read<N: Notification>(note: lsp_server::Notification) -> Result<N::Params> {
    from_value(note.params).with_context(|| format!("can't read the editor's `{}`", N::METHOD))
}
