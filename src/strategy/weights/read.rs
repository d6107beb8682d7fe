//! Reading a weights file. Every error names its line.

use std::collections::HashMap;
use std::slice;
use std::str::FromStr;

use super::{CONSTANT, HEADER, SHAPE, Weights, version_2};
use crate::strategy::constants::Constants;
use crate::strategy::policy::network::{MoveNet, Tensor, check_range};

struct Line<'a> {
    /// Counted from 1.
    number: usize,
    name: &'a str,
    values: Vec<&'a str>,
}

impl<'a> Line<'a> {
    /// The line with this text, unless it is blank or a comment.
    fn new((number, text): (usize, &'a str)) -> Option<Self> {
        let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}';
        let mut words = text.split('#').next()?.split(is_gap).filter(|word| !word.is_empty());
        Some(Self { number, name: words.next()?, values: words.collect() })
    }

    /// Its name, as today's files have it.
    fn key(&self) -> String {
        match self.name.strip_prefix(CONSTANT) {
            Some(constant) => format!("{CONSTANT}{}", Constants::current_name(constant)),
            None => self.name.to_owned(),
        }
    }

    fn error(&self, reason: String) -> String {
        format!("line {} ({:.60}): {reason}", self.number, self.name.escape_debug().to_string())
    }

    fn read(&self, row: &mut [f32]) -> Result<(), String> {
        if self.values.len() != row.len() {
            let (found, wanted) = (self.values.len(), row.len());
            return Err(self.error(format!("the count of its numbers is {found}, not {wanted}")));
        }
        for (value, word) in row.iter_mut().zip(&self.values) {
            let number = word.parse().ok().filter(|number: &f32| number.is_finite());
            *value = number
                .ok_or_else(|| self.error(format!("{word:?} is not a number such as -0.25")))?;
        }
        Ok(())
    }

    /// The shape that it gives, which must fit into that of `tensor`.
    fn shape(&self, tensor: &Tensor) -> Result<[usize; 2], String> {
        let [most_rows, most_width] = tensor.shape();
        match self.values.iter().map(|word| word.parse().ok()).collect::<Vec<Option<usize>>>()[..] {
            [Some(rows), Some(width)] if rows > most_rows || width > most_width => Err(self.error(format!(
                "{rows} rows of {width} do not fit into this build's {most_rows} of {most_width}"
            ))),
            [Some(rows), Some(width)] if width > 0 && width % tensor.parts == 0 => Ok([rows, width]),
            _ => Err(self.error(format!("this is not a shape such as {most_rows} {most_width}"))),
        }
    }
}

/// Whether the file is of version 2, and the lines after its header by name.
fn lines(text: &str) -> Result<(bool, HashMap<String, Line<'_>>), String> {
    let texts = text.lines().flat_map(|line| line.split('\r'));
    let (mut lines, mut named) = ((1..).zip(texts).filter_map(Line::new), HashMap::new());
    let header = lines.next().map(|line| format!("{} {}", line.name, line.values.join(" ")));
    let is_old = header.as_deref() == Some(version_2::HEADER);
    if !is_old && header.as_deref() != Some(HEADER) {
        return Err(format!("the first line is not {HEADER:?} or {:?}", version_2::HEADER));
    }
    for line in lines {
        if let Some(Line { number, .. }) = named.get(&line.key()) {
            return Err(line.error(format!("line {number} has given it already")));
        }
        named.insert(line.key(), line);
    }
    Ok((is_old, named))
}

impl FromStr for Weights {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).map(|(weights, _)| weights)
    }
}

impl Weights {
    /// The weights in a file of any released version, and the names of its lines that have no use today.
    /// Where a layer is smaller than this build's, the rest is zero, so it plays the same.
    pub fn read(text: &str) -> Result<(Self, Vec<&'static str>), String> {
        let ((is_old, mut lines), mut weights, mut missing) = (lines(text)?, Self::default(), None);
        let is_unused = |name: &&str| is_old && lines.remove(*name).is_some();
        let unused = version_2::RETIRED.into_iter().filter(is_unused).collect();
        for (name, [low, high], value) in weights.constants.each() {
            let Some(line) = lines.remove(&format!("{CONSTANT}{name}")) else { continue };
            line.read(slice::from_mut(value))?;
            if !(low..=high).contains(value) {
                return Err(line.error(format!("{value} is outside its range of {low} to {high}")));
            }
        }
        for tensor in weights.tensors() {
            let name = format!("{SHAPE}{}", tensor.name);
            let [rows, width] = match is_old {
                true => version_2::shape(tensor.name),
                false => {
                    lines.remove(&name).ok_or(format!("no line gives {name}"))?.shape(&tensor)?
                }
            };
            let (limited, parts) = (MoveNet::LIMITED.contains(&tensor.name), tensor.parts);
            let (mut numbers, mut sums) = (vec![0.0; width], vec![0.0; width]);
            for (name, row) in tensor.rows().take(rows) {
                let Some(line) = lines.remove(&name) else {
                    missing.get_or_insert(name);
                    continue;
                };
                line.read(&mut numbers)?;
                if limited {
                    check_range(&numbers, &mut sums).map_err(|reason| line.error(reason))?;
                }
                for (part, given) in
                    row.chunks_mut(row.len() / parts).zip(numbers.chunks(width / parts))
                {
                    part[..given.len()].copy_from_slice(given);
                }
            }
        }
        match (lines.values().min_by_key(|line| line.number), missing) {
            (Some(line), _) => Err(line.error("no constant or row has this name".into())),
            (_, Some(name)) => Err(format!("no line gives {name}")),
            _ => Ok((weights, unused)),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    const RELEASED: &str = include_str!("../../../tests/fixtures/version-2.weights");

    #[test]
    fn the_released_file_opens_whole() {
        let (mut weights, unused) = Weights::read(RELEASED).unwrap();
        assert_eq!(unused, version_2::RETIRED);
        let text = weights.to_string();
        let written = lines(&text).unwrap().1;
        let numbers =
            |line: &Line| line.values.iter().map(|n| n.parse::<f32>().unwrap()).collect_vec();
        for (name, line) in lines(RELEASED).unwrap().1 {
            if !unused.contains(&name.as_str()) {
                assert_eq!(numbers(&line), numbers(&written[&name]), "{name}");
            }
        }
        assert_eq!(numbers(&written["move.base.feud"]), [0.0; 48]);
        assert!(weights.reranker == Default::default());
        assert_eq!(weights.constants.evolution_rate, 0.06359);
        assert_eq!(weights.constants.raids_time, Constants::default().raids_time);
        weights.moves.pair.0[0][0] = 1.234_567_9e-7;
        assert!(weights.to_string().parse() == Ok(weights));
    }

    #[test]
    fn a_smaller_layer_is_padded_with_zeros() {
        let whole = Weights::default().to_string();
        let others = whole.lines().filter(|line| !line.contains("move.embed")).join("\n");
        let weights: Weights =
            (others + "\nshape.move.embed 1 4\nmove.embed.0 1 2 3 4").parse().unwrap();
        let (source, target) = weights.moves.embed.0[0].split_at(16);
        assert_eq!([&source[..3], &target[..3]], [[1.0, 2.0, 0.0], [3.0, 4.0, 0.0]]);
    }

    #[test]
    fn defaults_are_in_range() {
        assert!(Weights::default().to_string().parse() == Ok(Weights::default()));
    }

    #[test]
    fn a_file_reads_the_same_however_it_is_saved() {
        for saved in [
            RELEASED.replace('\n', " \r\n\r\n"),
            RELEASED.replace('\n', "\r"),
            RELEASED.replace(' ', "\t\u{a0}"),
            format!("\u{feff}# mine\n{}", RELEASED.replace('\n', " # checked\n")),
        ] {
            assert!(saved.parse::<Weights>() == RELEASED.parse());
        }
    }

    #[test]
    fn an_error_names_its_line() {
        let changed = |name: &str, first: &str, text: &str| {
            let change = |line: &str| match line.split(' ').collect_vec()[..] {
                [found, _, ref rest @ ..] if found.starts_with(name) => {
                    format!("{found} {first} {}", rest.join(" "))
                }
                _ => line.to_owned(),
            };
            text.lines().map(change).join("\n")
        };
        let cut = &RELEASED[..RELEASED.trim_end().rfind(' ').unwrap()];
        let shaped =
            |line: &str| Weights::default().to_string().replace("shape.move.embed 48 32", line);
        for (shape, error) in [
            ("", "no line gives shape.move.embed"),
            (
                "shape.move.embed 48 64",
                "(shape.move.embed): 48 rows of 64 do not fit into this build's 48 of 32",
            ),
            ("shape.move.embed 48 31", "(shape.move.embed): this is not a shape such as 48 32"),
            ("shape.move.embed 48 0", "(shape.move.embed): this is not a shape"),
            ("shape.move.embed 47 32", "(move.embed.47): no constant or row"),
        ] {
            let found = shaped(shape).parse::<Weights>().err().unwrap();
            assert!(found.contains(error), "{found}");
        }
        for (text, error) in [
            (
                changed("constant.hot", "0.5", RELEASED),
                "line 9 (constant.hot): 0.5 is outside its range of 0.02 to 0.3",
            ),
            (
                changed("constant.hot", "0,1", RELEASED),
                "line 9 (constant.hot): \"0,1\" is not a number",
            ),
            (
                changed("move.base.growth", "-16", RELEASED),
                "line 56 (move.base.growth): number 1 is -16;",
            ),
            (
                changed("move.game.", "15", RELEASED),
                "line 37 (move.game.step): the sizes of number 1",
            ),
            (
                RELEASED.replace("constant.hot", "constant.heat"),
                "line 9 (constant.heat): no constant or row",
            ),
            (
                RELEASED.replace("constant.warm", "constant.hot"),
                "line 10 (constant.hot): line 9 has given it",
            ),
            (cut.into(), "line 298 (value.prospect.0): the count of its numbers is 63, not 64"),
            (RELEASED.replace("move.pair.need", "#"), "no line gives move.pair.need"),
            (
                Weights::default().to_string().replace("move.base.feud", "#"),
                "no line gives move.base.feud",
            ),
            (RELEASED.replace("weights 2", "weights 1"), "the first line is not"),
        ] {
            let found = text.parse::<Weights>().err().unwrap();
            assert!(found.starts_with(error), "{found}");
        }
    }
}
