import { expect, test } from 'vitest';
import { requireProgram } from '../support/basics.ts';
import { runSuite } from './suite/child.ts';

const OTHER_NODES = process.env.TEST_NODES?.split(':') ?? [];

test('other versions of Node are at hand', (context) =>
  requireProgram(context, OTHER_NODES.length > 0, 'another Node (TEST_NODES)'));

test.for([process.execPath, ...OTHER_NODES])('the whole suite passes on %s', async (node, context) => {
  const { success, passed, failed } = await runSuite({ node, env: { SUITE_IN_FULL: '1' } });
  expect(failed).toEqual({});
  expect(success).toBe(true);
  requireProgram(context, passed > 500, 'Landlock with python3');
});
