// Loaded into the bot by the soak. SIGUSR2 prints how late the event loop has been since the first SIGUSR2.
import { monitorEventLoopDelay } from 'node:perf_hooks';

const delay = monitorEventLoopDelay({ resolution: 5 });
process.on('SIGUSR2', () => {
  delay.enable();
  console.log(`loop delay ${delay.percentile(99) / 1e6} ${delay.max / 1e6}`);
});
