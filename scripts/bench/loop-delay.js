// Loaded into the bot by the soak. SIGUSR2 prints how late the event loop has been since the last SIGUSR2.
import { monitorEventLoopDelay } from 'node:perf_hooks';

const delay = monitorEventLoopDelay({ resolution: 5 });
delay.enable();
process.on('SIGUSR2', () => {
  console.log(`loop delay ${delay.percentile(99) / 1e6} ${delay.max / 1e6}`);
  delay.reset();
});
