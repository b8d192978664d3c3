import { spawnSync } from 'node:child_process';

/** Compiles src/ to dist/. Type errors are the type checker's to report; tests run on whatever was emitted. */
export default function build() {
  const { status } = spawnSync('npm', ['run', '--silent', 'build'], { stdio: 'inherit' });
  if (status !== 0) throw new Error('The build failed.');
}
