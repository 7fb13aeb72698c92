import { dirname, join } from 'node:path'
import { launchOptions } from 'modstage/playwright'

const folder = dirname(process.env.BENCH_SHOTS)

export default {
  fullyParallel: true,
  workers: Number(process.env.BENCH_WORKERS),
  reporter: 'dot',
  outputDir: join(folder, 'results'),
  snapshotPathTemplate: join(folder, '{arg}{ext}'),
  use: { baseURL: process.env.BENCH_URL, launchOptions: await launchOptions(), viewport: { width: 800, height: 900 } },
}
