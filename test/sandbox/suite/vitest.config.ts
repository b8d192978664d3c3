import { defineConfig } from 'vitest/config';

/** For the suite as a child of another test, which has built dist/ already and may be using it. */
export default defineConfig({ test: { testTimeout: 120_000, hookTimeout: 240_000 } });
