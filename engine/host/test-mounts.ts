import { bundleFile } from '../loader/bundle.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import { Problem } from '../protocol/problem.ts'
import type { LoadedStory } from '../protocol/story.ts'
import type { Host } from './host-contract.ts'
import type { TestMount } from './kit/kit-contract.ts'
import { findTestFiles, runTests } from './run-tests.ts'

/** `test` is what `RuntimeOptions.test` takes to start from this mount. */
export type ListedMount = Omit<TestMount, 'index'> & { test: NonNullable<LoadedStory['test']>; hasPassed: boolean }

/** Runs a mod's test files, and lists each `$.ui.mount` that they make. A file that does not load has none. */
export async function listTestMounts({ host, mod }: { host: Host; mod: LoadedMod }): Promise<ListedMount[]> {
  const listed: ListedMount[] = []
  for (const file of findTestFiles(mod.root)) {
    const bundle = await bundleFile(file, mod.root).catch(error =>
      error instanceof Problem ? undefined : Promise.reject(error),
    )
    if (!bundle?.code.includes('.mount(')) continue
    // A story names its test, so of two tests with one name only the first can be started from.
    const names = new Set<string>()
    await runTests(host, { mod, bundle, listsMounts: true }, event => {
      if (event.type !== 'outcome' || names.has(event.outcome.name)) return
      const { name, status, mounts = [] } = event.outcome
      names.add(name)
      for (const { index, ...mount } of mounts)
        listed.push({ ...mount, hasPassed: status === 'pass', test: { file, name, mount: index } })
    })
  }
  return listed
}
