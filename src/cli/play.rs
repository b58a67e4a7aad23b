//! The game in a terminal.

use crate::{
    Error,
    candidate::interrupt,
    engine::{Direction, Game, Tile},
    report::palette::{self, Rgb},
};
use crossterm::{
    cursor,
    event::{self, Event, KeyCode, KeyEvent, KeyModifiers},
    execute, queue,
    style::{Color, Print, PrintStyledContent, Stylize},
    terminal::{self, ClearType},
};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use std::{
    io::{self, IsTerminal, Write},
    time::Duration,
};

/// The lines of text above and below the board.
const TEXT_LINES: usize = 5;

/// Plays until the player quits or a signal comes. Gives the game as it then stood.
pub(crate) fn run(mut game: Game) -> Result<Game, Error> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(Error::Settings(
            "`play` needs a terminal; to move a board in a script, use `tilecheck move`".into(),
        ));
    }
    play(&mut game).map_err(Error::io("use the terminal"))?;
    interrupt::check().map(|()| game)
}

fn play(game: &mut Game) -> io::Result<()> {
    let _screen = Screen::enter()?;
    draw(game)?;
    while interrupt::check().is_ok() {
        if !event::poll(Duration::ZERO)? {
            wait_for_input()?;
            continue;
        }
        if let Event::Key(key) = event::read()? {
            match action(key) {
                Some(Action::Quit) => break,
                Some(Action::NewGame) => game.reset(),
                Some(Action::Shift(direction)) if game.shift(direction) => {
                    game.place_random().map_err(io::Error::other)?;
                }
                _ => continue,
            }
        }
        draw(game)?;
    }
    Ok(())
}

/// Waits a moment for a key. crossterm's own wait spins for ever if the terminal is closed.
fn wait_for_input() -> io::Result<()> {
    let stdin = io::stdin();
    let mut terminal = [PollFd::new(&stdin, PollFlags::IN)];
    // A signal ends the wait early, which is just as well.
    let _ = poll(&mut terminal, Some(&Timespec { tv_sec: 0, tv_nsec: 100_000_000 }));
    match terminal[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
        true => Err(io::ErrorKind::BrokenPipe.into()),
        false => Ok(()),
    }
}

enum Action {
    Shift(Direction),
    NewGame,
    Quit,
}

fn action(key: KeyEvent) -> Option<Action> {
    let letter = key.code.as_char().map(|c| c.to_ascii_lowercase());
    Some(match (key.code, letter) {
        _ if key.is_release() => return None,
        _ if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return matches!(letter, Some('c' | 'd')).then_some(Action::Quit);
        }
        (KeyCode::Left, _) | (_, Some('a' | 'h')) => Action::Shift(Direction::Left),
        (KeyCode::Right, _) | (_, Some('d' | 'l')) => Action::Shift(Direction::Right),
        (KeyCode::Up, _) | (_, Some('w' | 'k')) => Action::Shift(Direction::Up),
        (KeyCode::Down, _) | (_, Some('s' | 'j')) => Action::Shift(Direction::Down),
        (_, Some('n' | 'r')) => Action::NewGame,
        (KeyCode::Esc, _) | (_, Some('q')) => Action::Quit,
        _ => return None,
    })
}

/// Puts the terminal back when dropped, be it after an error, a signal or a panic.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Screen> {
        terminal::enable_raw_mode()?;
        let screen = Screen;
        execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

fn draw(game: &Game) -> io::Result<()> {
    let spell = |tile: Tile| game.notation().spell(tile.value());
    let (columns, lines) = terminal::size().ok().filter(|size| size.0 > 0).unwrap_or((80, 24));
    let size = game.board().size();
    let longest = game.board().tiles().max().map_or(1, |tile| spell(tile).len());
    // Tall tiles with gaps if they fit, and else as small as they can be.
    let fits = |&(width, height): &(usize, usize)| {
        size * (width + 1) <= columns.into()
            && size * (height + height / 3) + TEXT_LINES <= lines.into()
    };
    let shape = [(longest.max(5) + 2, 3), (longest.max(5), 1), (longest, 1)].into_iter().find(fits);

    let mut out = Vec::new();
    let end = |out: &mut Vec<u8>, text: &str| {
        queue!(out, Print(text), terminal::Clear(ClearType::UntilNewLine), Print("\r\n"))
    };
    queue!(out, cursor::MoveTo(0, 0))?;
    end(&mut out, &format!("score {}   moves {}", game.score(), game.moves()))?;
    end(&mut out, "")?;
    if let Some((width, height)) = shape {
        for row in game.board().rows() {
            for line in 0..height {
                for cell in row {
                    let (back, front) = cell.map_or((palette::BLANK, (0x58, 0x60, 0x70)), |tile| {
                        palette::colours(tile.value())
                    });
                    let text = if line == height / 2 {
                        cell.map_or(".".into(), spell)
                    } else {
                        String::new()
                    };
                    queue!(
                        out,
                        PrintStyledContent(
                            format!("{text:^width$}").bold().with(colour(front)).on(colour(back))
                        ),
                        Print(" ")
                    )?;
                }
                end(&mut out, "")?;
            }
            (0..height / 3).try_for_each(|_| end(&mut out, ""))?;
        }
    } else {
        end(&mut out, "The terminal is too small for this board.")?;
    }
    let news = match (game.won(), game.has_moves_left()) {
        (true, true) => "You win! Keep going if you like.",
        (true, false) => "You win! Game over: no moves left.",
        (false, false) => "Game over: no moves left.",
        (false, true) => "",
    };
    end(&mut out, news)?;
    queue!(
        out,
        Print("arrows, wasd or hjkl: move   n: new game   q: quit"),
        terminal::Clear(ClearType::FromCursorDown)
    )?;
    io::stdout().write_all(&out)?;
    io::stdout().flush()
}

fn colour((r, g, b): Rgb) -> Color {
    Color::Rgb { r, g, b }
}
