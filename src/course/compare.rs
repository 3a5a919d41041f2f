//! Checks the distance maps that a student's program printed, and guesses why they are wrong.
//!
//! The maps are found among other output by their shape, as their digits may be wrong. Each is
//! compared with the right map. If it differs, the distances are worked out again with known
//! mistakes, to see which of them come nearest to the student's digits.

mod clues;
mod mistakes;
mod output;
mod patterns;
mod printed;
mod report;
mod search;

pub use output::ProgramOutput;
pub use printed::Notation;
pub use report::{Comparison, Difference, Unusable, Verdict};

use crate::dungeon::distances::distances;
use crate::dungeon::paths::Gait;
use crate::dungeon::{Level, OPEN};
use crate::grid::Pos;
use clues::Clues;
use output::Page;
use patterns::Pattern;
use printed::{Distances, Shown};
use search::{Candidate, Likeness, Search};
use std::cmp::Reverse;

/// How many of the places where the output may have its PC are tried.
const MOST_STARTS: usize = 4;
/// The share of a map, in percent, from which a mistake is named beside any pattern.
const CLOSE_FIT: usize = 97;

/// Judges both maps. `you` must be an open cell; without it, the PC is where the output has it.
pub fn compare(level: &Level, you: Option<Pos>, output: &ProgramOutput) -> Comparison {
    if output.is_blank() {
        return Comparison::Unusable(Unusable::Empty);
    }
    if !level.hardness().holds(OPEN) {
        return Comparison::Unusable(Unusable::NoStart);
    }
    let judge = Judge { level, output, pages: output.pages(level.tiles().width() as usize) };
    let Some(you) = you else { return judge.with_drawn_start() };
    judge.verdict(you, Gait::ALL.map(|gait| judge.look_for(you, gait)))
}

struct Judge<'a> {
    level: &'a Level,
    output: &'a ProgramOutput,
    pages: Vec<Page>,
}

/// What the search for one map found.
struct Finding {
    gait: Gait,
    right_map: Distances,
    /// The index of the PC's line in a right copy, if there is one.
    right_line: Option<isize>,
    /// That copy alone, or else everything that could be a wrong one, the likeliest first.
    candidates: Vec<(Option<Likeness>, Candidate)>,
    /// The level with the PC and no distances, as often as it was printed.
    pictures: Vec<Candidate>,
}

/// What the output shows of the level, wherever its PC is.
#[derive(Default)]
struct Survey {
    /// Whether a map or a picture has this level's rooms.
    has_outline: bool,
    has_a_map: bool,
    /// Where the PC is drawn, the likeliest first.
    starts: Vec<Pos>,
}

impl Judge<'_> {
    fn with_drawn_start(&self) -> Comparison {
        let survey = self.survey();
        let mut starts = survey.starts.clone();
        starts.extend(self.output.stated_start().filter(|stated| !starts.contains(stated)));
        starts.retain(|&pos| self.level.is_open(pos));
        let mut best: Option<(usize, Pos, [Finding; 2])> = None;
        for you in starts.into_iter().take(MOST_STARTS) {
            let findings = Gait::ALL.map(|gait| self.look_for(you, gait));
            let right = findings.iter().filter(|finding| finding.right_line.is_some()).count();
            if best.as_ref().is_none_or(|&(most, ..)| right > most) {
                best = Some((right, you, findings));
            }
            if right == Gait::ALL.len() {
                break;
            }
        }
        if let Some((_, you, findings)) = best {
            return self.verdict(you, findings);
        }
        let otherwise = if survey.has_a_map { Unusable::NoStart } else { Unusable::NoMaps };
        Comparison::Unusable(self.unusable(&survey, None).unwrap_or(otherwise))
    }

    fn survey(&self) -> Survey {
        let (mut survey, mut drawn) = (Survey::default(), Vec::new());
        for gait in Gait::ALL {
            let search = Search::new(self.level, gait, None);
            for found in self.pages.iter().flat_map(|page| search.candidates(page, None)) {
                let has_outline = gait == Gait::Walking && search.has_outline(&found.map);
                let likeness = search.likeness(&found);
                survey.has_outline |= has_outline;
                survey.has_a_map |= likeness.is_some();
                if has_outline || likeness.is_some() {
                    // An outline places a map more surely than a block of digits does.
                    let start = found.map.drawn_start(self.level, gait);
                    drawn.extend(start.map(|start| ((has_outline, likeness), start)));
                }
            }
        }
        drawn.sort_by_key(|&(rank, _)| Reverse(rank));
        for (_, start) in drawn {
            if !survey.starts.contains(&start) {
                survey.starts.push(start);
            }
        }
        survey
    }

    /// Why the maps cannot be right, if that is so whatever their digits are.
    fn unusable(&self, survey: &Survey, you: Option<Pos>) -> Option<Unusable> {
        let width = self.level.tiles().width() as usize;
        if !survey.has_outline && search::draws_rooms(self.output, width) {
            return Some(Unusable::OtherLevel);
        }
        let start = *survey.starts.first()?;
        let is_in_rock = !self.level.is_open(start) && Some(start) != you;
        is_in_rock.then_some(Unusable::StartInRock(start))
    }

    fn look_for(&self, you: Pos, gait: Gait) -> Finding {
        let right_map = distances(self.level, you, gait);
        let search = Search::new(self.level, gait, Some((you, &right_map)));
        let (mut right_line, mut candidates, mut pictures) = (None, Vec::new(), Vec::new());
        for found in self.pages.iter().flat_map(|page| search.candidates(page, self.output.gap())) {
            let Some(likeness) = search.likeness(&found) else {
                if found.map.cells[you] == Shown::PC && search.has_outline(&found.map) {
                    pictures.push(found);
                }
                continue;
            };
            if !found.map.is_transposed && found.map.wrong_cells(self.level, &right_map).is_empty()
            {
                (right_line, candidates) = (Some(found.line_of(you)), vec![(None, found)]);
                break;
            }
            candidates.push((Some(likeness), found));
        }
        if right_line.is_none() {
            right_line = search::find_ragged(self.output, &right_map, you);
            candidates.retain(|_| right_line.is_none());
        }
        candidates.sort_by_key(|&(likeness, _)| Reverse(likeness));
        pictures.sort_by_key(|picture| picture.line_of(you));
        pictures.dedup_by_key(|picture| picture.line_of(you));
        Finding { gait, right_map, right_line, candidates, pictures }
    }

    fn verdict(&self, you: Pos, [mut walking, mut tunnelling]: [Finding; 2]) -> Comparison {
        // No part of the output is both maps. The one that is surer of its part keeps it.
        let sureness = |finding: &Finding| {
            (finding.right_line.is_some(), finding.candidates.first().map(|best| best.0))
        };
        let (surer, other) = if sureness(&walking) >= sureness(&tunnelling) {
            (&walking, &mut tunnelling)
        } else {
            (&tunnelling, &mut walking)
        };
        other.candidates.retain(|(likeness, found)| match surer.candidates.first() {
            Some((_, taken)) => likeness.is_none() || !found.overlaps(taken),
            None => surer.right_line.is_none_or(|line| line != found.line_of(you)),
        });

        // Where terrain stands for "no distance", a search that never spread prints the level again.
        let mut missing = Vec::from_iter([&mut tunnelling, &mut walking]);
        missing.retain(|finding| finding.right_line.is_none() && finding.candidates.is_empty());
        let copies = missing.len() + 1;
        for (nth, finding) in (1..).zip(missing) {
            if finding.pictures.len() == copies {
                finding.candidates.push((None, finding.pictures.remove(copies - nth)));
            }
        }

        let [walking, tunnelling] = [walking, tunnelling].map(|finding| self.judge(you, finding));
        let is_understood = |verdict: &Verdict| match verdict {
            Verdict::Right { .. } => true,
            Verdict::Wrong(difference) => difference.is_understood(),
            Verdict::NotFound => false,
        };
        if !is_understood(&walking) && !is_understood(&tunnelling) {
            if let Some(why) = self.unusable(&self.survey(), Some(you)) {
                return Comparison::Unusable(why);
            }
        }
        Comparison::Maps { you, walking, tunnelling }
    }

    fn judge(&self, you: Pos, finding: Finding) -> Verdict {
        let Finding { gait, right_map: right, right_line, candidates, .. } = finding;
        let found = candidates.into_iter().next().map(|(_, found)| found);
        if let Some(line) = right_line {
            let notation = found.map(|found| found.map.notation);
            return Verdict::Right { line: self.output.line_number(line), notation };
        }
        let Some(found) = found else { return Verdict::NotFound };
        let wrong_cells = found.map.wrong_cells(self.level, &right);

        // An error spreads outwards, so the nearest wrong cell is where to start debugging.
        let nearest = wrong_cells.iter().min_by_key(|&&pos| right[pos].unwrap_or(u16::MAX));
        let with_line = |&pos: &Pos| (pos, self.output.line_number(found.line_of(pos)));
        let mut examples =
            Vec::from_iter(wrong_cells.first().into_iter().chain(nearest).map(with_line));
        examples.dedup();

        let clues = Clues { level: self.level, gait, printed: &found.map, right: &right };
        let mut pattern = patterns::find(&clues, &wrong_cells, found.is_cut_short(self.output));
        let mut explanation = mistakes::explain(&clues, you);
        match (&explanation, &pattern) {
            (
                _,
                Some(
                    Pattern::NeverSpread
                    | Pattern::AllZero
                    | Pattern::CutShort(_)
                    | Pattern::PastNine,
                ),
            ) => {
                explanation = None;
            }
            (Some(explanation), _) if explanation.is_exact => pattern = None,
            // These account for the whole map, so a loose fit beside them would only mislead.
            (Some(near), Some(Pattern::OtherWeights { .. } | Pattern::StoppedEarly { .. }))
                if near.percent() < CLOSE_FIT =>
            {
                explanation = None;
            }
            _ => {}
        }
        Verdict::Wrong(Box::new(Difference {
            wrong_cells,
            examples,
            explanation,
            pattern,
            theirs: found.map,
            right,
            hardness: self.level.hardness().clone(),
        }))
    }
}
