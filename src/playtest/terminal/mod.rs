//! A game in a pseudo-terminal, seen through a terminal emulator.

mod activity;
mod views;

use super::{
    driver::{Driver, Key, Sight},
    processes,
};
use crate::{Direction, Error, candidate::interrupt, text::pattern};
use activity::Activity;
use portable_pty::{CommandBuilder, MasterPty, PtySize};
use regex_lite::Regex;
use rustix::process::{Pid, Signal, kill_process_group};
use std::{
    ffi::OsString,
    io::{self, Read, Write},
    num::NonZeroU16,
    sync::{
        LazyLock,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    time::{Duration, Instant},
};

const ROWS: NonZeroU16 = NonZeroU16::new(60).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(200).unwrap();
const NUDGES: [(&str, &str); 2] = [("Enter", "\n"), ("1 and Enter", "1\n")];
/// Less than this is a prompt or a complaint, and the last board still stands.
const LINES_IN_A_BOARD: usize = 4;
const MOST_RECENT: usize = 1 << 16;

const BETWEEN_LOOKS: Duration = Duration::from_millis(1);
/// A key may take this long to wake a program.
const TO_WAKE: Duration = Duration::from_millis(20);
/// How long a screen must stand still, where the program polls its keys and so never waits.
const QUIET: Duration = Duration::from_millis(50);
const PATIENCE: Duration = Duration::from_millis(600);
/// Where it may yet wait for input. It may show a title, or animate.
const LONGEST_PAUSE: Duration = Duration::from_millis(1500);
/// A command may have to compile itself first.
const LONGEST_START: Duration = Duration::from_secs(120);
const LONGEST_MOVE: Duration = Duration::from_secs(5);

pub(super) struct Terminal {
    command: Vec<OsString>,
    game: Option<Game>,
}

struct Game {
    pid: Option<Pid>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// What has been printed since the last key.
    recent: Vec<u8>,
    has_ended: bool,
    /// It has been seen to wait for input, so it does not poll.
    has_waited: bool,
    /// Nothing more can happen before the next key.
    is_still: bool,
    last: Sight,
}

impl Terminal {
    pub fn new(command: Vec<OsString>) -> Terminal {
        Terminal { command, game: None }
    }

    fn launch(&self) -> io::Result<Game> {
        let size = PtySize { rows: ROWS.get(), cols: COLUMNS.get(), ..PtySize::default() };
        let pty = portable_pty::native_pty_system().openpty(size).map_err(io::Error::other)?;
        let mut words = self.command.clone();
        words[0] = which::which(&words[0]).map_err(|_| io::Error::other("no such program"))?.into();
        let mut command = CommandBuilder::from_argv(words);
        command.cwd(std::env::current_dir()?);
        command.env("TERM", "xterm-256color");
        // Some libraries draw only their last frame where this is set.
        for name in ["CI", "CONTINUOUS_INTEGRATION", "LINES", "COLUMNS"] {
            command.env_remove(name);
        }
        let child = pty.slave.spawn_command(command).map_err(io::Error::other)?;
        let mut reader = pty.master.try_clone_reader().map_err(io::Error::other)?;
        let (sender, output) = sync_channel(16);
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..length].to_vec()).is_ok()
            {}
        });
        Ok(Game {
            pid: child.process_id().and_then(|id| Pid::from_raw(id.cast_signed())),
            keyboard: pty.master.take_writer().map_err(io::Error::other)?,
            master: pty.master,
            output,
            emulator: vt100::Parser::new(ROWS, COLUMNS, 0),
            recent: Vec::new(),
            has_ended: false,
            has_waited: false,
            is_still: false,
            last: Sight::default(),
        })
    }

    fn game(&mut self) -> &mut Game {
        self.game.as_mut().expect("a game is started before it is played")
    }
}

impl Driver for Terminal {
    fn nudges(&self) -> Vec<&'static str> {
        NUDGES.map(|(name, _)| name).into()
    }

    fn start(&mut self, _seed: u64, nudge: Option<usize>) -> Result<Sight, Error> {
        self.game = None;
        let game =
            self.launch().map_err(Error::io(format!("start `{}`", self.command[0].display())))?;
        let game = self.game.insert(game);
        game.settle(LONGEST_PAUSE, LONGEST_START)?;
        let sight = game.sight();
        nudge.map_or(Ok(sight), |number| self.press(&Key::typing(NUDGES[number].1)))
    }

    fn press(&mut self, keys: &[Key]) -> Result<Sight, Error> {
        let game = self.game();
        game.recent.clear();
        // Many programs drop what is typed ahead, or take it for one key.
        for &key in keys {
            let text = game.code_of(key);
            // If it cannot be written, the game has ended, and reading finds that out.
            let _ = game.keyboard.write_all(text.as_bytes());
            if game.reads_lines()
                && key != Key::Letter('\n')
                && keys.ends_with(&[Key::Letter('\n')])
            {
                continue;
            }
            game.settle(if game.has_waited { LONGEST_PAUSE } else { QUIET }, LONGEST_MOVE)?;
        }
        Ok(game.sight())
    }

    fn wait(&mut self) -> Result<Option<Sight>, Error> {
        let game = self.game();
        let patience = if game.is_still { TO_WAKE } else { PATIENCE };
        let (start, before) = (Instant::now(), game.emulator.screen().contents());
        while !game.has_ended && start.elapsed() < patience {
            if game.read()? && game.emulator.screen().contents() != before {
                game.settle(QUIET, LONGEST_MOVE)?;
                return Ok(Some(game.sight()));
            }
        }
        Ok(None)
    }

    fn may_need_enter(&self) -> &'static [bool] {
        let reads_lines = self.game.as_ref().is_some_and(Game::reads_lines);
        // A line editor takes single keys, and still waits for Enter.
        if reads_lines { &[true, false] } else { &[false, true] }
    }
}

impl Game {
    fn reads_lines(&self) -> bool {
        self.master.get_termios().is_some_and(|it| it.local_flags.bits() & libc::ICANON != 0)
    }

    fn code_of(&self, key: Key) -> String {
        let start = if self.emulator.screen().application_cursor() { "\x1bO" } else { "\x1b[" };
        match key {
            Key::Letter('\n') => "\r".into(),
            Key::Letter(letter) => letter.into(),
            Key::Arrow(Direction::Up) => format!("{start}A"),
            Key::Arrow(Direction::Down) => format!("{start}B"),
            Key::Arrow(Direction::Right) => format!("{start}C"),
            Key::Arrow(Direction::Left) => format!("{start}D"),
        }
    }

    /// Says whether anything was printed.
    fn read(&mut self) -> Result<bool, Error> {
        interrupt::check()?;
        let bytes = match self.output.recv_timeout(BETWEEN_LOOKS) {
            Ok(bytes) => bytes,
            Err(error) => {
                self.has_ended = error == RecvTimeoutError::Disconnected;
                return Ok(false);
            }
        };
        self.emulator.process(&bytes);
        // Some libraries do not begin until they are told where the cursor is.
        if bytes.windows(4).any(|it| it == b"\x1b[6n") {
            let (row, column) = self.emulator.screen().cursor_position();
            let _ = write!(self.keyboard, "\x1b[{};{}R", row + 1, column + 1);
        }
        self.recent.extend(bytes);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT));
        Ok(true)
    }

    /// Until the program waits for input; or has slept for `pause`, and its numbers stand still.
    fn settle(&mut self, pause: Duration, longest: Duration) -> Result<(), Error> {
        let start = Instant::now();
        let (mut worked, mut changed, mut numbers) = (start, start, String::new());
        let (mut has_woken, mut was_waiting) = (false, false);
        self.is_still = false;
        while !self.has_ended {
            let has_printed = self.read()?;
            let is_flood = self.recent.len() == MOST_RECENT && start.elapsed() > LONGEST_MOVE;
            // It has hung, or never comes to rest.
            self.has_ended |= is_flood || start.elapsed() > longest;
            if has_printed {
                (has_woken, was_waiting) = (true, false);
                continue;
            }
            // A spinner does not count.
            let now =
                self.emulator.screen().contents().replace(|it: char| !it.is_ascii_digit(), " ");
            let is_blank = now.is_empty();
            if now != numbers {
                (changed, numbers) = (Instant::now(), now);
            }
            match activity::now() {
                // The second look shows that what it printed before the first has all been read.
                Activity::Waiting { is_alone } if was_waiting && (is_alone || !is_blank) => {
                    (self.has_waited, self.is_still) = (true, is_alone);
                    break;
                }
                Activity::Waiting { .. } => was_waiting = has_woken || start.elapsed() > TO_WAKE,
                // It is at work, unless it spins as it polls.
                Activity::Computing if is_blank || self.has_waited => {
                    (worked, was_waiting) = (Instant::now(), false)
                }
                _ => was_waiting = false,
            }
            if worked.elapsed() > pause && changed.elapsed() > QUIET {
                self.has_waited = false;
                break;
            }
        }
        Ok(())
    }

    fn sight(&mut self) -> Sight {
        static COLOUR: LazyLock<Regex> = LazyLock::new(|| pattern(r"\x1b\[[\d;]*m|\^\[\[."));
        let printed = String::from_utf8_lossy(&self.recent);
        let only_adds_lines = !COLOUR.replace_all(&printed, "").contains(['\x1b', '\x08']);
        if only_adds_lines
            && printed.lines().count() < LINES_IN_A_BOARD
            && !self.last.views.is_empty()
            && printed.contains('\n')
        {
            return Sight { has_ended: self.has_ended, ..self.last.clone() };
        }
        // Earlier boards that have not scrolled away are left out.
        let mut fresh = vt100::Parser::new(ROWS, COLUMNS, 0);
        fresh.process(&self.recent);
        let screen = if only_adds_lines && printed.contains('\n') {
            fresh.screen()
        } else {
            self.emulator.screen()
        };
        if !self.recent.is_empty() {
            self.last =
                Sight { views: views::of(screen), text: screen.contents(), has_ended: false };
        }
        Sight { has_ended: self.has_ended, ..self.last.clone() }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if let Some(pid) = self.pid {
            let _ = kill_process_group(pid, Signal::KILL);
        }
        processes::end_all();
    }
}
