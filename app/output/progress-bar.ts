import { paint } from './colors.ts'

const WIDTH = 24

export type ProgressBar = { update(done: number, total: number): void; clear(): void }

/** Draws on stderr when that is a terminal, and does nothing otherwise. Call `clear` before printing a line. */
export function progressBar(noun: string, stream: NodeJS.WriteStream = process.stderr): ProgressBar {
  const write = (text: string): void => void (stream.isTTY && stream.write(`\r\u001b[2K${text}`))
  return {
    update(done, total) {
      const filled = Math.round((WIDTH * done) / Math.max(total, done, 1))
      write(
        `${paint('cyan', '━'.repeat(filled), stream)}${paint('dim', '─'.repeat(WIDTH - filled), stream)} ${done}/${total} ${noun}`,
      )
    },
    clear: () => write(''),
  }
}
