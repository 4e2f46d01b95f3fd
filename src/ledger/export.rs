//! The accounts as text, JSON and CSV.

use std::io::{self, Write};

use serde_json::{Map, Value, json};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::Books;
use super::report::{Field, Section, Table};

/// Shown as its file extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    #[strum(serialize = "txt")]
    Text,
    Json,
    Csv,
}

/// `damage` is what was found wrong with either copy of the journal.
pub fn write(format: Format, books: &Books, damage: &[String], out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    match format {
        Format::Text => text(books, damage, &mut out)?,
        Format::Json => writeln!(out, "{}", json(books, damage))?,
        Format::Csv => csv(books, damage, &mut out)?,
    }
    out.flush()
}

fn tables(books: &Books) -> impl Iterator<Item = (Section, Table)> {
    Section::iter().map(|section| (section, section.table(books, 0..usize::MAX)))
}

fn summary(books: &Books) -> [(&'static str, Field); 10] {
    let (identity, text) = (&books.identity, |text: &dyn ToString| Field::Text(text.to_string()));
    [
        ("cabinet", text(&identity.cabinet)),
        ("mode", text(&identity.mode)),
        ("currency", text(&identity.currency)),
        ("balanced", text(&books.balanced())),
        ("credit", Field::Amount(books.credit)),
        ("promotional", Field::Amount(books.promotional)),
        ("pending", Field::Amount(books.pending())),
        ("round_open", text(&books.round.is_some())),
        ("period_since", Field::Time(books.period_since)),
        ("commits", Field::Count(books.commits)),
    ]
}

fn json(books: &Books, damage: &[String]) -> Value {
    let mut report: Map<String, Value> =
        summary(books).into_iter().map(|(name, field)| (name.into(), field.value())).collect();
    let exact = [
        ("balanced", json!(books.balanced())),
        ("round_open", json!(books.round.is_some())),
        ("damage", json!(damage)),
        ("meters", json!(books.meters)),
        ("period", json!(books.period)),
    ];
    report.extend(exact.map(|(name, value)| (name.into(), value)));
    for (section, Table { columns, rows }) in tables(books) {
        let object = |row: &Vec<Field>| {
            Value::Object(
                columns.iter().zip(row).map(|(name, field)| (name.to_string(), field.value())).collect(),
            )
        };
        report.insert(section.to_string(), rows.iter().map(object).collect());
    }
    report.into()
}

/// One value a line, so that every section fits the same four columns and a pivot table can take them.
fn csv(books: &Books, damage: &[String], out: impl Write) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(["section", "row", "field", "value"])?;
    let mut put = |section: &str, row: usize, name: &str, field: &Field| {
        let value = match field.value() {
            // A spreadsheet would run text that starts like a formula.
            Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Value::String(text) => text,
            Value::Null => String::new(),
            number => number.to_string(),
        };
        sheet.write_record([section, &(row + 1).to_string(), name, &value])
    };
    summary(books).iter().try_for_each(|(name, field)| put("summary", 0, name, field))?;
    damage
        .iter()
        .enumerate()
        .try_for_each(|(row, text)| put("damage", row, "detail", &Field::Text(text.clone())))?;
    books
        .meters
        .readings()
        .iter()
        .try_for_each(|(name, field)| put("meters", 0, &name.replace(' ', "_"), field))?;
    for (section, Table { columns, rows }) in tables(books) {
        for (row, fields) in rows.iter().enumerate() {
            columns
                .iter()
                .zip(fields)
                .try_for_each(|(name, field)| put(&section.to_string(), row, name, field))?;
        }
    }
    sheet.flush()
}

fn text(books: &Books, damage: &[String], out: &mut impl Write) -> io::Result<()> {
    let currency = &books.preferences.currency;
    for (name, field) in summary(books) {
        writeln!(out, "{:<14}{}", name.replace('_', " "), field.show(currency))?;
    }
    damage.iter().try_for_each(|damage| writeln!(out, "{:<14}{damage}", "DAMAGE"))?;
    for (section, Table { columns, rows }) in tables(books).filter(|(_, table)| !table.rows.is_empty()) {
        let head: Vec<String> = columns.iter().map(|name| name.replace('_', " ")).collect();
        let body = rows.iter().map(|row| row.iter().map(|field| field.show(currency)).collect());
        let lines: Vec<Vec<String>> = [head].into_iter().chain(body).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns.len()).map(width).collect();
        writeln!(out, "\n{}", section.title())?;
        for line in &lines {
            let cell = |((cell, &width), field): ((&String, &usize), &Field)| match field {
                Field::Text(_) | Field::Time(_) => format!("{cell:<width$}"),
                _ => format!("{cell:>width$}"),
            };
            let cells: Vec<String> = line.iter().zip(&widths).zip(&rows[0]).map(cell).collect();
            writeln!(out, "  {}", cells.join("  ").trim_end())?;
        }
    }
    Ok(())
}
