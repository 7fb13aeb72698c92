import { resolve } from 'node:path'
import type { Fields } from '../protocol/fields.ts'
import { attempt, type Finding } from './findings.ts'
import { inspectModule, type InspectedModule } from './inspect-module.ts'
import { readContract, type Contract } from './read-contract.ts'
import { hooksFileOf, readHooksFiles, type HooksFile } from './read-hooks-file.ts'
import { manifestOf, pluginName, readManifest } from './read-manifest.ts'
import { isFile } from './read-text.ts'
import { leavesMod } from './resolve-import.ts'

/** All that can be known of a mod without running it. Loading and `modstage validate` both start from this. */
export type Inspection = {
  root: string
  name: string
  manifest: Fields
  /** What is wrong with the manifest and the types contract. Each hooks file has its own. */
  findings: Finding[]
  contract?: Contract & { path: string }
  hooksFiles: (HooksFile & { inspected?: InspectedModule })[]
  /** Every file that was read, or looked for. */
  files: Set<string>
}

export function inspectMod(folder: string): Inspection {
  const root = resolve(folder)
  const { manifest, findings } = readManifest(root)
  const name = pluginName(root, manifest)
  const files = new Set([manifestOf(root), hooksFileOf(root)])

  const typesPath = typeof manifest.types === 'string' ? manifest.types : './types/index.d.ts'
  const types = resolve(root, typesPath)
  const hasContract = isFile(types) && !leavesMod(root, types)
  const contractFindings: Finding[] = []
  const read = () => ({ ...readContract(types), path: typesPath })
  const contract = hasContract ? attempt(contractFindings, 'error', 'types', read) : undefined

  const hooksFiles: Inspection['hooksFiles'] = readHooksFiles(root, manifest).map(hooksFile => {
    const { module } = hooksFile
    files.add(hooksFile.file)
    if (!module) return hooksFile
    const inspected = inspectModule(module.file, {
      root,
      plugin: name,
      contract: contract ?? { nouns: [], state: [] },
      path: `modules.${module.path}`,
      findings: hooksFile.findings,
      files,
    })
    return { ...hooksFile, inspected }
  })
  // A contract that the manifest does not name matters only to a mod that has state to declare.
  const hasState = hooksFiles.some(({ inspected }) =>
    Object.values(inspected?.scan.state ?? {})
      .flat()
      .some(ref => ref.plugin === name),
  )
  if (manifest.types !== undefined || hasState) findings.push(...contractFindings)
  return { root, name, manifest, findings, contract, hooksFiles, files }
}
