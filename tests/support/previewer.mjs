import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))

/** Starts the built CLI's previewer, and resolves once it has printed its URL. */
export async function startPreviewer(args, { env = {}, port = 0 } = {}) {
  const child = spawn(process.execPath, [CLI, ...args, '--no-open', '--port', String(port)], {
    env: { ...process.env, NO_COLOR: '1', ...env },
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', text => (output[name] += text))
  const ended = once(child, 'close')
  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const [printed] = /http:\S+(?=\s)/.exec(output.stdout) ?? []
      if (printed) resolve(printed)
    })
    ended.then(() => reject(new Error(`modstage ended before it printed a URL: ${output.stderr}`)))
  })
  return {
    url,
    port: Number(new URL(url).port),
    pid: child.pid,
    output,
    /** Resolves with the exit code. */
    async stop(signal = 'SIGINT') {
      child.kill(signal)
      return (await ended)[0]
    },
  }
}
