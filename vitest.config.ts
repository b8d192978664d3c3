import { defineConfig } from 'vitest/config';

const SLOW = 'test/**/*.slow.test.ts';

export default defineConfig({
  test: {
    // Many tests start the compiled bot as a real process.
    globalSetup: 'test/support/build.ts',
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [SLOW],
          testTimeout: 60_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: 'slow', include: [SLOW], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
