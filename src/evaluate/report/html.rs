//! A report as one page that needs no other file.

use plotters::style::RGBColor;

use super::charts::{colour, svg};
use super::{Chart, Report, Section};

impl Report {
    /// A whole HTML page with the charts in it. It has no scripts and fetches nothing.
    pub fn to_html(&self) -> String {
        let [title, summary, credit] = [&self.title, &self.summary(), &self.credit].map(|text| escaped(text));
        let (style, sections) = (include_str!("report.css"), self.sections.iter().map(section).collect::<String>());
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n\
             <header><h1>{title}</h1><p>{summary}</p></header>\n<main>\n{sections}</main>\n\
             <footer><p>{credit}</p></footer>\n</html>\n"
        )
    }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn section(section: &Section) -> String {
    let (title, note, table) = (escaped(&section.title), escaped(&section.note), table(section));
    let figures: String = section.charts.iter().map(|chart| figure(section, chart)).collect();
    let is_wide =
        section.charts.len() > 1 || section.charts.is_empty() && (section.columns.len() > 6 || section.is_text(1));
    let body = match section.charts.len() {
        0 => table,
        1 => format!("{figures}<details><summary>The figures</summary>{table}</details>"),
        _ => format!("<div class=\"charts\">{figures}</div>{table}"),
    };
    let class = if is_wide { " class=\"wide\"" } else { "" };
    format!("<section{class}><h2>{title}</h2><p>{note}</p>{body}</section>\n")
}

fn figure(section: &Section, chart: &Chart) -> String {
    let (label, legend) = match chart {
        Chart::Bars { column } => (&section.columns[*column].label, String::new()),
        Chart::Lines { label, fits, .. } => {
            let entry = |column: usize| {
                let (RGBColor(red, green, blue), name) =
                    (colour(section, column), escaped(&section.columns[column].label));
                let fit = fits.iter().find(|fit| fit.0 == column).map_or(String::new(), |(_, fit)| {
                    format!(" ({}, R² {:.3})", if fit.coefficients.len() == 2 { "linear" } else { "quadratic" }, fit.r2)
                });
                format!("<li><i style=\"background: rgb({red} {green} {blue})\"></i>{name}{fit}</li>")
            };
            (label, format!("<ul class=\"legend\">{}</ul>", (1..section.columns.len()).map(entry).collect::<String>()))
        }
    };
    format!(
        "<figure><div role=\"img\" aria-label=\"{}\">{}</div>{legend}</figure>",
        escaped(label),
        svg(section, chart)
    )
}

fn table(section: &Section) -> String {
    let row = |tag: &str, cells: Vec<String>| {
        let cell = |(column, text): (usize, &String)| {
            format!("<{tag}{}>{}</{tag}>", if section.is_text(column) { " class=\"text\"" } else { "" }, escaped(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let head = row("th", section.columns.iter().map(|column| column.label.clone()).collect());
    let body: String = section.shown().map(|cells| row("td", cells)).collect();
    format!("<div class=\"table\"><table>{head}{body}</table></div>")
}
