import path from 'node:path';
import type { Commands, Project } from './toolchain.ts';

export function cargoToolchain(project: Project): Commands | undefined {
  if (!project.has('Cargo.toml')) return undefined;
  const coverageReport = path.join(project.reports, 'lcov.info');
  return {
    test: 'cargo test --workspace --no-fail-fast',
    lint: 'cargo clippy --workspace --all-targets --message-format short',
    // This leaves out the doctests, so it cannot stand in for `test`.
    ...(project.hasProgram('cargo-llvm-cov') && {
      coverage: `cargo llvm-cov --workspace --lcov --output-path "${coverageReport}"`,
      coverageReport,
    }),
  };
}
