//! Times the native build on a `.rtree` file: `cargo bench --bench native -- FILE`.

use std::time::Instant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args().nth(1).ok_or("give a .rtree file")?)?;
    let start = Instant::now();
    let data = rectree::format::read(&bytes)?;
    println!("{} ratings decoded in {:?}", data.matrix().rating_count(), start.elapsed());
    Ok(())
}
