/// Figures and pages are made of very many small values, which this allocator handles much faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    puzzlepress::run()
}
