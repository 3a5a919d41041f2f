//! The records on which a parser of descriptions is tested, and how to tell which ones it kept.
//!
//! Each record has a file of its own, between two plain ones. So a parser that stops at a fault
//! spoils only that file's verdict, and the file that is kept for its author is short.

use super::{Files, Outcome};
use crate::course::descriptions::Subject;
use crate::course::term::Term;

/// No name is part of another, or of a word that a parser is likely to print.
const BEFORE: &str = "Aardvark";
const TESTED: &str = "Quokka";
const AFTER: &str = "Zebu";
/// For the file of the other subject, which later assignments read too.
const BYSTANDER: &str = "Narwhal";

/// A line with one of these is taken to be about a record, and not the record itself.
#[rustfmt::skip]
const COMPLAINTS: [&str; 20] = [
    "error", "invalid", "discard", "skip", "fail", "bad ", "missing", "duplicate", "repeated",
    "unknown", "malformed", "warning", "reject", "ignor", "drop", "incomplete", "could not",
    "cannot", "too long", "faulty",
];

/// A record to test, with what a parser should do with it.
pub struct Sample {
    pub about: String,
    /// From `BEGIN` to `END`.
    text: String,
    /// Why it must be discarded, unless it is sound.
    fault: Option<&'static str>,
    /// Whether the file ends with it.
    is_last: bool,
}

/// The fields of a sound record, each with all its lines.
fn fields(subject: Subject, term: Term, name: &str) -> Vec<String> {
    let mut fields = vec![format!("NAME {name}"), "DESC\nIt looks plain.\n.".into()];
    let own: &[&str] = match subject {
        Subject::Monster => &["SYMB q", "ABIL SMART", "HP 12+2d6"],
        Subject::Object => &[
            "TYPE WEAPON",
            "WEIGHT 4+0d1",
            "HIT 1+1d2",
            "ATTR 0+0d1",
            "VAL 9+1d6",
            "DODGE 0+0d1",
            "DEF 2+0d1",
        ],
    };
    let common = ["COLOR BLUE", "SPEED 7+1d4", "DAM 0+1d4"];
    fields.extend(own.iter().chain(&common).map(ToString::to_string));
    if term.rules().has_rarity {
        fields.push("RRTY 50".into());
        fields.extend((subject == Subject::Object).then(|| "ART FALSE".into()));
    }
    fields
}

fn record(subject: Subject, fields: &[String]) -> String {
    format!("BEGIN {}\n{}\nEND\n", subject.noun().to_uppercase(), fields.join("\n"))
}

fn key(field: &str) -> &str {
    field.split_whitespace().next().unwrap_or_default()
}

/// Fields that take the place of the plain one with their key, each with a name for the case and
/// its fault. One whose key the subject or the term lacks is left out.
fn replacements(subject: Subject) -> Vec<(&'static str, String, Option<&'static str>)> {
    const WORD: Option<&str> = Some("only the assignment's keywords are allowed");
    const DICE: Option<&str> = Some("dice are base+NdS");
    const RARITY: Option<&str> = Some("RRTY is from 1 to 100");
    let wide = |columns: usize| format!("DESC\n{}\n.", &"wide ".repeat(20)[1..=columns]);
    let mut rows = vec![
        ("a name of several words", format!("NAME Great Grey {TESTED}"), None),
        ("a DESC of three lines", "DESC\nIt is small.\nIt is round.\nIt smiles.\n.".into(), None),
        (
            "keywords inside DESC",
            "DESC\nSPEED is its gift, to the\nEND of its days.\n.".into(),
            None,
        ),
        ("a DESC line that starts with a dot", "DESC\nIt waits\n...and waits.\n.".into(), None),
        ("a DESC line of 77 columns", wide(77), None),
        ("a DESC line of 78 columns", wide(78), Some("a DESC line has at most 77 columns")),
    ];
    let short = [
        ("dice with large numbers", "DAM 1000+20d100", None),
        ("several abilities", "ABIL TUNNEL SMART TELE", None),
        ("a digit as the symbol", "SYMB 8", None),
        ("a shield", "TYPE OFFHAND", None),
        ("a ring", "TYPE RING", None),
        ("a negative base", "DODGE -5+0d1", None),
        ("the least rarity", "RRTY 1", None),
        ("the greatest rarity", "RRTY 100", None),
        ("an artifact", "ART TRUE", None),
        ("an unknown colour", "COLOR PURPLE", WORD),
        ("an unknown ability", "ABIL SMART JUGGLE", WORD),
        ("an unknown type", "TYPE TEAPOT", WORD),
        ("a word for dice", "SPEED fast", DICE),
        ("dice without sides", "DAM 3+1d", DICE),
        ("a symbol of two characters", "SYMB qq", Some("SYMB is one character")),
        ("text on the DESC line", "DESC It is\nplain.\n.", Some("the text starts below DESC")),
        ("a rarity of 0", "RRTY 0", RARITY),
        ("a rarity of 101", "RRTY 101", RARITY),
        ("ART neither TRUE nor FALSE", "ART MAYBE", Some("ART is TRUE or FALSE")),
    ];
    rows.extend(short.map(|(about, field, fault)| (about, field.into(), fault)));
    if subject == Subject::Monster {
        rows.push(("several colours", "COLOR RED GREEN BLACK".into(), None));
    }
    rows
}

/// Every record to test: the plainest first, then the other sound ones, then the faulty ones.
pub fn all(subject: Subject, term: Term) -> Vec<Sample> {
    let plain = fields(subject, term, TESTED);
    let sample = |about: &str, fields: &[String], fault| Sample {
        about: about.into(),
        text: record(subject, fields),
        fault,
        is_last: false,
    };
    let reversed = Vec::from_iter(plain.iter().rev().cloned());
    let mut samples = vec![
        sample("a plain record", &plain, None),
        sample("fields in another order", &reversed, None),
    ];
    for (about, new, fault) in replacements(subject) {
        if let Some(index) = plain.iter().position(|field| key(field) == key(&new)) {
            let mut fields = plain.clone();
            fields[index] = new;
            samples.push(sample(about, &fields, fault));
        }
    }
    for (index, field) in plain.iter().enumerate() {
        let mut fields = plain.clone();
        fields.remove(index);
        if key(field) == "NAME" {
            // With no name, only its description can show that it was kept.
            fields[0] = format!("DESC\nIt is a {TESTED}.\n.");
        }
        let needed = Some("every field is needed");
        samples.push(sample(&format!("no {}", key(field)), &fields, needed));
    }
    let once = Some("each field comes only once");
    for field in plain.iter().filter(|field| ["NAME", "COLOR", "SPEED"].contains(&key(field))) {
        let fields = [&plain[..], std::slice::from_ref(field)].concat();
        samples.push(sample(&format!("{} twice", key(field)), &fields, once));
    }
    // A parser that only counts the fields takes this for a whole record.
    let swapped = Vec::from_iter(plain.iter().map(|field| field.replace("DAM ", "SPEED ")));
    samples.push(sample("SPEED twice and no DAM", &swapped, once));
    let unknown = [&plain[..], &["SMELL 1+1d4".into()]].concat();
    samples.push(sample(
        "an unknown field",
        &unknown,
        Some("only the assignment's fields are allowed"),
    ));

    let whole = record(subject, &plain);
    let endings = [
        ("a file that ends before END", "END\n", "a record ends with END"),
        ("a file that ends inside DESC", "\n.\n", "DESC ends with a line that holds only a dot"),
    ];
    for (about, cut, fault) in endings {
        let text = whole.split(cut).next().unwrap_or_default().trim_end().to_owned() + "\n";
        samples.push(Sample { about: about.into(), text, fault: Some(fault), is_last: true });
    }
    samples.sort_by_key(|sample| sample.fault.is_some());
    samples
}

impl Sample {
    /// Both description files. That of the other subject has one plain record.
    pub fn files(&self, subject: Subject, term: Term) -> Files {
        let mut files = Files::new();
        for (other, file_name) in
            [(Subject::Monster, "monster_desc.txt"), (Subject::Object, "object_desc.txt")]
        {
            let plain = |name| record(other, &fields(other, term, name));
            let records = match (other == subject, self.is_last) {
                (true, false) => vec![plain(BEFORE), self.text.clone(), plain(AFTER)],
                (true, true) => vec![plain(BEFORE), plain(AFTER), self.text.clone()],
                (false, _) => vec![plain(BYSTANDER)],
            };
            let text = format!("{}\n\n{}", other.heading(), records.join("\n"));
            files.push((file_name, text.into_bytes()));
        }
        files
    }

    /// The verdict on what a parser printed for this sample's file, and why if it is wrong.
    pub fn judge(&self, printed: &str) -> (Outcome, Option<String>) {
        let printed = printed.to_lowercase();
        let mentions = |name: &str| {
            let name = name.to_lowercase();
            let is_complaint = |line: &str| COMPLAINTS.iter().any(|word| line.contains(word));
            printed.lines().filter(|line| line.contains(&name) && !is_complaint(line)).count()
        };
        let [before, tested, after] = [BEFORE, TESTED, AFTER].map(mentions);
        // A parser that echoes what it reads names every record, and those that it keeps again.
        let echoes = before.min(after).saturating_sub(1);
        let echoes = echoes * self.text.matches(TESTED).count();
        let lost = |why: String| (Outcome::WronglyLost, Some(why));
        match self.fault {
            _ if before + tested + after == 0 && self.fault.is_none() => lost(format!(
                "it printed none of the names {BEFORE}, {TESTED} and {AFTER}; \
                 it must print the records that it keeps on stdout"
            )),
            None if tested <= echoes => lost(format!("{TESTED} is sound, but was not printed")),
            Some(fault) if tested > echoes => {
                (Outcome::WronglyKept, Some(format!("{TESTED} was printed, but {fault}")))
            }
            _ if before == 0 || after == 0 => {
                let missing = [(before, BEFORE), (after, AFTER)].into_iter();
                let names = missing.filter(|&(count, _)| count == 0).map(|(_, name)| name);
                let names = Vec::from_iter(names).join(" and ");
                let advice =
                    if self.fault.is_some() { "; a fault costs only its own record" } else { "" };
                lost(format!("the sound {names} beside it did not get printed{advice}"))
            }
            _ => (Outcome::Right, None),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::descriptions::{
        Catalogue, Description, MonsterDescription, ObjectDescription, Quirk,
    };

    /// Whomp's own parser is kinder than the course's, but remarks on what that would drop.
    fn check_samples<R: Description>(file: usize) {
        let term = "S2025".parse().unwrap();
        for sample in all(R::SUBJECT, term) {
            let read = Catalogue::<R>::read(&sample.files(R::SUBJECT, term)[file].1).unwrap();
            let quirks = read.remarks.iter().filter(|remark| remark.quirk != Quirk::StrayText);
            let is_faulty = read.discarded > 0 || quirks.count() > 0;
            assert_eq!(is_faulty, sample.fault.is_some(), "{}", sample.about);
            assert_eq!(read.records.len() + read.discarded, 3, "{}", sample.about);
        }
    }

    #[test]
    fn a_sample_is_faulty_just_if_check_finds_something_in_it() {
        check_samples::<MonsterDescription>(0);
        check_samples::<ObjectDescription>(1);
    }

    #[test]
    fn a_name_in_a_complaint_or_an_echo_is_not_a_kept_record() {
        let faulty = all(Subject::Monster, Term::default()).pop().unwrap();
        let echo = "read Aardvark\nread Quokka\nread Zebu\n";
        for (printed, outcome) in [
            ("Aardvark\nZebu\n".to_owned(), Outcome::Right),
            ("Aardvark\nDiscarding Quokka\nZebu\n".to_owned(), Outcome::Right),
            (format!("{echo}Aardvark\nZebu\n"), Outcome::Right),
            (format!("{echo}Aardvark\nQuokka\nZebu\n"), Outcome::WronglyKept),
            ("AARDVARK, QUOKKA, ZEBU".to_owned(), Outcome::WronglyKept),
            ("Aardvark\n".to_owned(), Outcome::WronglyLost),
        ] {
            assert_eq!(faulty.judge(&printed).0, outcome, "{printed}");
        }
    }
}
