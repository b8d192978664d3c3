import { defineConfig } from 'vitest/config';

const SLOW = 'test/**/*.slow.test.ts';
const REAL = 'test/**/*.real.test.ts';

export default defineConfig({
  test: {
    // Many tests start the compiled bot as a real process.
    globalSetup: 'test/support/build.ts',
    // The default leaves one core idle, and most of these tests wait for other processes.
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: 'quick',
          include: ['test/**/*.test.ts'],
          exclude: [SLOW, REAL],
          // Loading the bot anew for each file takes a quarter of the time. A test that mocks a module is a slow one.
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: 'slow', include: [SLOW], testTimeout: 600_000, hookTimeout: 600_000 } },
      { test: { name: 'real', include: [REAL], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
