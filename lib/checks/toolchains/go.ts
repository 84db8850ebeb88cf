import path from 'node:path';
import type { Commands, Project } from './toolchain.ts';

export function goToolchain(project: Project): Commands | undefined {
  if (!project.has('go.mod')) return undefined;
  const coverageReport = path.join(project.reports, 'cover.out');
  return {
    // Without -v, go does not say whether any test ran.
    test: 'go test -v ./...',
    lint: 'go vet ./...',
    coverage: `go test -v -coverpkg=./... -coverprofile="${coverageReport}" ./...`,
    coverageReport,
    coverageRunsTests: true,
  };
}
