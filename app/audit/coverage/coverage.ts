import type { Profiler } from 'node:inspector'
import { pathToFileURL } from 'node:url'
import { mergeScriptCovs } from '@bcoe/v8-coverage'
import convert from 'ast-v8-to-istanbul'
import libCoverage, { type CoverageMapData, type FileCoverage as Istanbul } from 'istanbul-lib-coverage'
import { parseSync } from 'rolldown/utils'
import type { CodeCounts } from '../../../engine/host/process/count-code.ts'
import type { Bundle, LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import type { FileCoverage } from '../../wire/coverage.ts'

async function convertBundle(
  { code, map, file }: Bundle,
  counts: CodeCounts[],
  own: string[],
): Promise<CoverageMapData> {
  const url = pathToFileURL(file).href
  const runs = counts
    .filter(({ bundle }) => bundle.code === code)
    .map(({ functions }) => ({ scriptId: '', url, functions }))
  const functions: Profiler.FunctionCoverage[] = mergeScriptCovs(runs)?.functions ?? []
  const { sources, ...mappings } = JSON.parse(map) as {
    version: number
    names: []
    sources: string[]
    mappings: string
  }
  const converted = await convert({
    code,
    ast: parseSync('bundle.js', code, { preserveParens: false }).program,
    coverage: { url, functions },
    sourceMap: {
      ...mappings,
      sources: sources.map(source => (own.includes(source) ? pathToFileURL(source).href : 'engine')),
    },
  })
  return Object.fromEntries(Object.entries(converted).filter(([path]) => own.includes(path))) as CoverageMapData
}

function summarise(coverage: Istanbul): FileCoverage {
  const { path: file, branchMap, b } = coverage
  const lines = Object.entries(coverage.getLineCoverage()).map(([line, hits]) => ({ line: Number(line), hits }))
  const branches = Object.entries(branchMap).flatMap(([id, { loc, locations }], block) =>
    // An `if` with no `else` has a second way that is written nowhere.
    locations.map(({ start }, way) => ({ line: start.line ?? loc.start.line, block, way, hits: b[id]?.[way] ?? 0 })),
  )
  return { file, lines, branches }
}

/** The lines and branches of each source file of the mod, its Clients' too, with how often each ran. */
export async function coverageOf(mod: LoadedMod, counts: CodeCounts[]): Promise<FileCoverage[]> {
  const map = libCoverage.createCoverageMap()
  for (const bundle of [...mod.modules, ...Object.values(mod.clients)]) {
    map.merge(await convertBundle(bundle, counts, mod.files))
  }
  return map
    .files()
    .sort()
    .map(file => summarise(map.fileCoverageFor(file)))
    .filter(({ lines }) => lines.length > 0)
}
