//! A temporary folder to run the binary in, and entries to put in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

pub const MANIFEST: &str = "dist/.bestiary-manifest.json";

/// A legal Notable NPC. Its Stress is Will 11 + Survive 3 = 14.
pub const CAPTAIN: &str = r#"name = "Captain"
kind = "notable"
traits = ["Captain"]
focuses = ["Boats", "Tides"]
attributes = { agility = 8, brawn = 10, coordination = 9, insight = 8, reason = 7, will = 11 }
skills = { fight = 2, know = 1, move = 2, operate = 4, survive = 3, talk = 3 }
abilities = ["Courageous", "Night Vision"]
"#;

/// A picture of one pixel, whose color is the three bytes of `color`.
pub fn gif(color: &[u8; 3]) -> Vec<u8> {
    let header = b"GIF89a\x01\0\x01\0\x80\0\0";
    [&header[..], color, b"\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;"].concat()
}

/// The captain, with one `stress-mismatch` on line 8.
pub fn wrong_captain() -> String {
    format!("{CAPTAIN}stress = 13\n")
}

/// A legal Grunt, and then `more` keys.
pub fn grunt(name: &str, more: &str) -> String {
    format!("name = \"{name}\"\nkind = \"grunt\"\nrating = 1\nskills = {{ Rowing = 1 }}\n{more}\n")
}

pub struct Sandbox(TempDir);

/// How long to wait for a server, before a test fails rather than hangs.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A server, which is stopped when its test ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A project with the captain in it.
    pub fn project() -> Self {
        let sandbox = Self::empty();
        sandbox.write("bestiary.toml", "title = \"Test\"\n").write("content/captain.toml", CAPTAIN);
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
        self
    }

    pub fn edit(&self, path: &str, from: &str, to: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no {from}");
        self.write(path, text.replace(from, to))
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    pub fn has(&self, path: &str) -> bool {
        self.path(path).symlink_metadata().is_ok()
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: impl AsRef<std::path::Path>) {
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    /// Every file below `folder`, with its bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = WalkDir::new(self.path(folder))
            .into_iter()
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file());
        files.map(|entry| (entry.relative_path().into(), fs::read(entry.path()).unwrap())).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bestiary"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_in("", args)
    }

    pub fn run_in(&self, folder: &str, args: &[&str]) -> Run {
        self.command(args).current_dir(self.path(folder)).output().unwrap().into()
    }

    /// A command to run as someone whom permissions bind, which they don't root.
    #[cfg(unix)]
    pub fn without_privileges<'a>(&'a self, args: &'a [&str]) -> impl Fn() -> Run + 'a {
        use std::os::unix::fs::{MetadataExt, chown};
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;

        // The binary may be in a folder that only root can enter.
        let copy = self.path("bestiary");
        let is_root = self.0.path().metadata().unwrap().uid() == 0;
        if is_root {
            // Copied by this process, it could be open in another test's child, and so not run.
            let mut cp = Command::new("cp");
            assert!(cp.arg(env!("CARGO_BIN_EXE_bestiary")).arg(&copy).status().unwrap().success());
            chown(self.0.path(), Some(NOBODY), None).unwrap();
        }
        move || {
            if !is_root {
                return self.run(args);
            }
            let mut command = Command::new(&copy);
            command.args(args).current_dir(self.0.path()).uid(NOBODY).output().unwrap().into()
        }
    }

    /// Runs a command as on a disk that has room only for files of so many `blocks` of 512 bytes.
    #[cfg(unix)]
    pub fn run_on_a_full_disk(&self, blocks: u32, args: &[&str]) -> Run {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_bestiary")]).args(args);
        shell.current_dir(self.0.path()).output().unwrap().into()
    }

    /// Kills a command as soon as `sign` holds, unless it ends first.
    pub fn kill_when(&self, args: &[&str], sign: impl Fn() -> bool) {
        let child = self.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let mut running = Running(child.unwrap());
        while !sign() && running.0.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> Run {
        self.run(args).exits(0)
    }

    pub fn git(&self, args: &[&str]) -> String {
        let identity = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.com",
            "-c",
            "commit.gpgsign=false",
            "-c",
            "core.autocrlf=false",
        ];
        Run::from(
            Command::new("git")
                .args(identity)
                .args(args)
                .current_dir(self.0.path())
                .output()
                .unwrap(),
        )
        .exits(0)
        .out
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    /// The tool could not do its job, and says `why`.
    #[track_caller]
    pub fn refuses(self, why: &str) {
        assert!(self.err.contains(why), "{}{}", self.out, self.err);
        self.exits(2);
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "{}{}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}
