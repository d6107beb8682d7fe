//! What is singled out, and the keys that change it: the selected base, and the map's labels.

use ratatui::crossterm::event::KeyCode;

use crate::rules::BaseId;

#[derive(Clone, Copy, Default)]
pub(super) struct Focus {
    pub base: Option<BaseId>,
    /// Whether the map labels the bases with their numbers, in place of their units.
    pub numbers: bool,
    /// The number being typed: a further digit extends it, and any other key ends it.
    typed: Option<BaseId>,
}

impl Focus {
    pub fn press(&mut self, key: KeyCode, bases: usize) {
        let typed = self.typed.take();
        match key {
            KeyCode::Char('[') => self.base = Some((self.base.unwrap_or(0) + bases - 1) % bases),
            KeyCode::Char(']') => self.base = Some(self.base.map_or(0, |base| (base + 1) % bases)),
            KeyCode::Backspace => self.base = None,
            KeyCode::Char('n') => self.numbers = !self.numbers,
            KeyCode::Char(digit @ '0'..='9') => {
                let digit = digit as BaseId - '0' as BaseId;
                let extended = typed.map(|tens| 10 * tens + digit);
                self.base = extended.into_iter().chain([digit]).find(|&base| base < bases);
                self.typed = self.base.filter(|&base| base == digit && extended != Some(base));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_select_only_bases_of_the_map() {
        for (keys, base) in
            [("[", 29), ("[]", 0), ("17", 17), ("45", 5), ("1 7", 7), ("1723", 23), ("0712", 12)]
        {
            let mut focus = Focus::default();
            keys.chars().for_each(|key| focus.press(KeyCode::Char(key), 30));
            assert_eq!(focus.base, Some(base), "{keys}");
        }
    }
}
