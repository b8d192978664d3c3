import { parentPort, workerData } from 'node:worker_threads';
import { rewritePage } from './page.ts';

parentPort?.postMessage(rewritePage(workerData));
