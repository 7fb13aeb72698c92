import type { Host } from './host-contract.ts'
import { messageOf } from './hooks-error.ts'
import type { TestFileEvent } from './kit/kit-contract.ts'
import { ChildHandle, closing } from './process/child-handle.ts'
import type { ParentMethods } from './wire.ts'
import { RemoteRuntime } from './remote-runtime.ts'

/** Starts the child process at once, so that it boots while the caller reads and bundles the mod. */
export function startHost(): Host {
  const runtimes = new Map<number, RemoteRuntime>()
  const testRuns = new Map<number, (event: TestFileEvent) => void>()
  let lastId = 0
  let isClosed = false

  const methods: ParentMethods = {
    notice: (runtime, name, args) => runtimes.get(runtime)?.hear(name, args),
    testEvent: (run, event) => testRuns.get(run)?.(event),
    async checkInline(source) {
      const { scanInlineModule } = await import('../loader/scan/scan-module.ts')
      try {
        return scanInlineModule(source)
      } catch (error) {
        return { error: messageOf(error) }
      }
    },
  }
  const spawn = (): ChildHandle =>
    new ChildHandle(methods, reason => {
      for (const runtime of runtimes.values()) runtime.stop(reason)
    })
  let child = spawn()
  const connect = (): ChildHandle['channel'] => {
    if (isClosed) throw closing()
    if (!child.isAlive) child = spawn()
    return child.channel
  }

  return {
    async open(options) {
      const id = ++lastId
      const runtime = new RemoteRuntime(id, connect(), options, () => runtimes.delete(id))
      runtimes.set(id, runtime)
      await runtime.start()
      return runtime
    },
    prepare: count => void (child.isAlive && child.channel.tell('stockRealms', count)),
    ping: async () => connect().ask('ping'),
    startCounting: async () => connect().ask('startCounting'),
    stopCounting: async () => connect().ask('stopCounting'),
    readExports: async (bundle, names) => connect().ask('readExports', bundle, names),
    async runTestFile(request, onEvent) {
      const id = ++lastId
      testRuns.set(id, onEvent)
      try {
        await connect().ask('runTestFile', id, request)
      } finally {
        testRuns.delete(id)
      }
    },
    close() {
      isClosed = true
      for (const runtime of runtimes.values()) runtime.close()
      return child.close()
    },
  }
}
