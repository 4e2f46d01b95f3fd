//! Slow work for the menus and for reloading, done off the frame's thread.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use strum::IntoEnumIterator;

use super::config::{Config, Loaded};
use super::store::Store;
use super::{installed, supervisor};
use crate::input_file::{FileError, replace_file};
use crate::ledger::export::{self, Format};
use crate::ledger::{Books, Mode};
use crate::machine::service::{Answer, Keys, Readings, Request};

/// How a run goes on after its session has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Restart,
    /// Archive any books, create new ones, and restart.
    NewBooks,
    Exit,
}

pub enum Done {
    Answer(Answer),
    Readings(Box<Readings>),
    Reloaded(Box<Result<Loaded, FileError>>),
    End(Sequel),
}

/// What a run was started with.
pub struct Origin {
    pub config: Config,
    pub config_path: Option<PathBuf>,
    /// `--data`
    pub data: Option<PathBuf>,
}

impl Origin {
    pub fn store(&self) -> Store {
        Store::locate(&self.config, self.data.as_deref())
    }

    fn is_service(&self) -> bool {
        supervisor::supervised() && installed::holds(&self.config.folder)
    }
}

pub struct Chores {
    pub origin: Arc<Origin>,
    /// On virtual time, work is done at once.
    inline: bool,
    sender: Sender<Done>,
    done: Receiver<Done>,
}

impl Chores {
    pub fn new(origin: Origin, inline: bool) -> Self {
        let (sender, done) = mpsc::channel();
        Self { origin: Arc::new(origin), inline, sender, done }
    }

    pub fn start(&self, work: impl FnOnce(&Origin) -> Done + Send + 'static) {
        let (origin, sender) = (self.origin.clone(), self.sender.clone());
        let chore = move || _ = sender.send(work(&origin));
        if self.inline { chore() } else { drop(thread::spawn(chore)) }
    }

    pub fn poll(&self) -> Option<Done> {
        self.done.try_recv().ok()
    }

    /// `Listen` is the session's own business.
    pub fn request(&self, request: Request, books: &Books) {
        let (known, mode) = (books.terms.games.clone(), books.identity.mode);
        let refused = |cause: String| Done::Answer(Answer::Done(Err(cause)));
        self.start(move |origin| match request {
            Request::Try(keys) => {
                let loaded = origin.config.load_with(&keys, &known);
                Done::Answer(Answer::Tried(
                    loaded.map(|loaded| Box::new(loaded.setup)).map_err(|error| error.cause),
                ))
            }
            Request::Export(folder) => Done::Answer(Answer::Done(export_all(origin, Path::new(&folder)))),
            Request::SetUp(keys) => set_up(origin, &keys).map_or_else(refused, Done::End),
            Request::RamClear => Done::End(Sequel::NewBooks),
            Request::Restart | Request::Listen(_) => Done::End(Sequel::Restart),
            // A demo may be running on somebody's desktop. The service would only be started again.
            Request::PowerOff if mode == Mode::Demo && !origin.is_service() => Done::End(Sequel::Exit),
            Request::PowerOff => match Command::new("systemctl").arg("poweroff").output() {
                Ok(output) if output.status.success() => {
                    Done::Answer(Answer::Done(Ok("Shutting down".into())))
                }
                Ok(output) => refused(String::from_utf8_lossy(&output.stderr).into()),
                Err(error) => refused(format!("systemctl: {error}")),
            },
        });
    }
}

fn export_all(origin: &Origin, folder: &Path) -> Result<String, String> {
    let (books, damage) = origin.store().read().map_err(|error| error.to_string())?;
    let name = format!("{}-{}", books.identity.file_name(), books.at.local().strftime("%Y%m%d-%H%M%S"));
    let write = || {
        fs::create_dir_all(folder)?;
        for format in Format::iter() {
            let file = File::create(folder.join(format!("{name}.{format}")))?;
            export::write(format, &books, &damage, &file)?;
            file.sync_all()?;
        }
        File::open(folder)?.sync_all()
    };
    write().map_err(|error: io::Error| format!("{}: {error}", folder.display()))?;
    Ok(format!("Wrote {name}.txt, .json and .csv. A stick can now be taken out"))
}

/// Checks everything that can be checked before the config file is touched.
fn set_up(origin: &Origin, keys: &Keys) -> Result<Sequel, String> {
    let path =
        origin.config_path.as_ref().ok_or("There is no config file to write. Start with --config FILE")?;
    // The mode is always written, since a real device needs it stated.
    let mut all = Keys::from([("mode".into(), format!("\"{}\"", origin.config.mode()))]);
    all.extend(keys.clone());
    let on_disk = Config::load(Some(path)).map_err(|error| error.to_string())?;
    let config = on_disk.with(&all).map_err(|error| error.cause)?;
    config.load_games(&[]).map_err(|error| error.cause)?;
    let store = Store::locate(&config, origin.data.as_deref());
    let sequel = match store.read() {
        Ok((books, _)) if books.identity == config.identity() => Sequel::Restart,
        Ok((books, _)) if books.identity.mode != Mode::Demo && books.used() => {
            return Err(
                "These books have been used, so their mode, id and currency change only after a RAM clear"
                    .into(),
            );
        }
        Err(error) if !error.is_no_books() => return Err(error.to_string()),
        _ => Sequel::NewBooks,
    };
    store.check_durable().map_err(|error| error.to_string())?;
    replace_file(path, &config.source.text).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(sequel)
}
