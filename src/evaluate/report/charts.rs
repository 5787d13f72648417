//! Tables as SVG.

use std::error::Error;

use plotters::chart::MeshStyle;
use plotters::coord::Shift;
use plotters::coord::ranged1d::ValueFormatter;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Chart, Section};
use crate::evaluate::Fit;

type Drawn = Result<(), Box<dyn Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const WIDTH: u32 = 560;
const BAR_HEIGHT: u32 = 20;
const LONGEST_LABEL: usize = 40;
const INK: RGBColor = RGBColor(52, 58, 64);
const GRID: RGBColor = RGBColor(228, 231, 235);
/// Okabe and Ito's colours, which stay apart for colour-blind readers, and two more.
const PALETTE: [RGBColor; 6] = [
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(93, 58, 155),
    RGBColor(120, 94, 40),
];

/// The algorithms that most charts have keep one colour throughout.
fn own_colour(label: &str) -> Option<RGBColor> {
    match label {
        "rectree" => Some(RGBColor(0, 158, 115)),
        "corrcf" => Some(RGBColor(213, 94, 0)),
        "popavg" => Some(RGBColor(130, 130, 130)),
        _ => None,
    }
}

/// The colour of the line for `column`.
pub(super) fn colour(section: &Section, column: usize) -> RGBColor {
    let before = section.columns[1..column].iter().filter(|column| own_colour(&column.label).is_none()).count();
    own_colour(&section.columns[column].label).unwrap_or(PALETTE[before % PALETTE.len()])
}

pub(super) fn svg(section: &Section, chart: &Chart) -> String {
    let mut svg = String::new();
    let drawn = match chart {
        Chart::Lines { label, is_log, fits } => {
            lines(&SVGBackend::with_string(&mut svg, (WIDTH, 330)).into_drawing_area(), section, label, *is_log, fits)
        }
        Chart::Bars { column } => {
            let mut rows: Vec<_> = section
                .shown()
                .zip(&section.rows)
                .filter_map(|(shown, row)| Some((shown, row[*column].number()?)))
                .collect();
            if section.is_text(0) {
                rows.sort_by(|a, b| b.1.total_cmp(&a.1));
            }
            let size = (WIDTH, rows.len() as u32 * BAR_HEIGHT + 56);
            bars(&SVGBackend::with_string(&mut svg, size).into_drawing_area(), section, *column, &rows)
        }
    };
    drawn.expect("drawing into a string does not fail");
    svg
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

fn styled<'m, 'a, 'b, X, Y, B>(mesh: &'m mut MeshStyle<'a, 'b, X, Y, B>) -> &'m mut MeshStyle<'a, 'b, X, Y, B>
where
    X: Ranged,
    Y: Ranged,
    B: DrawingBackend,
{
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(INK.mix(0.5))
        .label_style(font(15))
        .axis_desc_style(font(16))
}

/// A tick's number, without the noise of its last digits.
fn tick(value: f64) -> String {
    format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').into()
}

/// The span of `values` and a margin around it.
fn span(values: impl Iterator<Item = f64>, margin: f64) -> std::ops::Range<f64> {
    let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
    let margin = ((high - low) * margin).max(1e-4 * high.abs().max(1.0));
    low - margin..high + margin
}

fn lines(canvas: &Canvas, section: &Section, label: &str, is_log: bool, fits: &[(usize, Fit)]) -> Drawn {
    let series: Vec<_> = (1..section.columns.len()).map(|column| section.points(column)).collect();
    let (across, heights) =
        (span(series.iter().flatten().map(|point| point.0), 0.03), series.iter().flatten().map(|point| point.1));
    let mut builder = ChartBuilder::on(canvas);
    builder.margin(10).x_label_area_size(44).y_label_area_size(68);
    if is_log {
        let logs = span(heights.map(|height| height.max(1e-6).ln()), 0.06);
        let chart = builder.build_cartesian_2d(across, (logs.start.exp()..logs.end.exp()).log_scale())?;
        plot(chart, section, &format!("{label}, logarithmic"), &series, &[])
    } else {
        plot(builder.build_cartesian_2d(across, span(heights, 0.06))?, section, label, &series, fits)
    }
}

fn plot<X, Y>(
    mut chart: ChartContext<SVGBackend, Cartesian2d<X, Y>>,
    section: &Section,
    label: &str,
    series: &[Vec<(f64, f64)>],
    fits: &[(usize, Fit)],
) -> Drawn
where
    X: Ranged<ValueType = f64> + ValueFormatter<f64>,
    Y: Ranged<ValueType = f64> + ValueFormatter<f64>,
{
    styled(&mut chart.configure_mesh())
        .x_labels(8)
        .y_labels(8)
        .x_label_formatter(&|x| tick(*x))
        .y_label_formatter(&|y| tick(*y))
        .x_desc(&section.columns[0].label)
        .y_desc(label)
        .draw()?;
    for (column, points) in (1..).zip(series) {
        let colour = colour(section, column);
        match (fits.iter().find(|fit| fit.0 == column), points.first().zip(points.last())) {
            (Some((_, fit)), Some((first, last))) => {
                let curve =
                    (0..=40).map(|step| first.0 + (last.0 - first.0) * f64::from(step) / 40.0).map(|x| (x, fit.at(x)));
                let curve: Vec<_> = curve.filter(|point| chart.y_range().contains(&point.1)).collect();
                chart.draw_series(DashedLineSeries::new(curve, 6, 4, colour.stroke_width(2)))?
            }
            _ => chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?,
        };
        chart.draw_series(points.iter().map(|&point| Circle::new(point, 3, colour.filled())))?;
    }
    Ok(())
}

/// `rows` has each bar's cells as they are shown, and its length.
fn bars(canvas: &Canvas, section: &Section, column: usize, rows: &[(Vec<String>, f64)]) -> Drawn {
    let names: Vec<String> = rows.iter().map(|(shown, _)| shown[0].chars().take(LONGEST_LABEL).collect()).collect();
    let margin = names.iter().map(|name| name.chars().count() as u32).max().unwrap_or(0) * 7 + 20;
    let longest = rows.iter().map(|row| row.1).fold(1e-9, f64::max);
    let mut chart = ChartBuilder::on(canvas)
        .margin(6)
        .margin_left(margin)
        .x_label_area_size(44)
        .build_cartesian_2d(0.0..longest * 1.18, 0.0..rows.len().max(1) as f64)?;
    styled(&mut chart.configure_mesh())
        .disable_y_mesh()
        .x_labels(6)
        .x_label_formatter(&|x| tick(*x))
        .x_desc(&section.columns[column].label)
        .draw()?;
    for (at, ((shown, length), name)) in rows.iter().zip(&names).enumerate() {
        let (middle, colour) = ((rows.len() - at) as f64 - 0.5, own_colour(name).unwrap_or(PALETTE[0]));
        chart.draw_series([Rectangle::new([(0.0, middle - 0.36), (*length, middle + 0.36)], colour.filled())])?;
        for (text, x, gap, side) in [(name, 0.0, -6, HPos::Right), (&shown[column], *length, 5, HPos::Left)] {
            let (x, y) = chart.backend_coord(&(x, middle));
            canvas.draw_text(text, &font(15).pos(Pos::new(side, VPos::Center)), (x + gap, y))?;
        }
    }
    Ok(())
}
