import { fork, type ChildProcess } from 'node:child_process'
import { join } from 'node:path'
import { Problem } from '../../protocol/problem.ts'
import { Channel, type Message } from './channel.ts'
import { DIST } from '../dist.ts'
import { whyStopped, type Stopped } from './stopped.ts'
import type { ChildMethods, ParentMethods } from '../wire.ts'

/** Nothing of the user's. The time zone and locale are pinned, so that a date draws the same everywhere. */
const ENVIRONMENT = { TZ: 'UTC', LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' }
const KEPT_OUTPUT = 8_192

export const closing = (): Problem => new Problem('modstage is closing.', { exitCode: 2 })

/** The parent's end of one child process. */
export class ChildHandle {
  readonly channel: Channel<ChildMethods, ParentMethods>
  isAlive = true
  readonly #process: ChildProcess
  readonly #ended: Promise<void>
  #isClosing = false

  constructor(methods: ParentMethods, onStopped: (reason: Stopped) => void) {
    const child = fork(join(DIST, 'child.js'), [], {
      env: ENVIRONMENT,
      execArgv: [],
      serialization: 'advanced',
      silent: true,
    })
    this.#process = child
    this.channel = new Channel(message => child.connected && child.send(message, () => {}), methods)
    child.on('message', message => this.channel.receive(message as Message))

    const output = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const) {
      child[name]?.setEncoding('utf8').on('data', text => (output[name] = (output[name] + text).slice(0, KEPT_OUTPUT)))
    }
    this.#ended = new Promise(resolve => {
      const end = (ending: string): void => {
        if (!this.isAlive) return resolve()
        this.isAlive = false
        const reason = whyStopped(output.stdout, output.stderr, ending)
        this.channel.fail(this.#isClosing ? closing() : reason)
        if (!this.#isClosing) onStopped(reason)
        resolve()
      }
      child.on('error', error => end(error.message))
      // Messages that it sent before it ended are still in the queue.
      child.on('close', (code, signal) => setImmediate(end, signal ?? `exit code ${code}`))
    })
  }

  close(): Promise<void> {
    this.#isClosing = true
    this.#process.kill('SIGKILL')
    return this.#ended
  }
}
