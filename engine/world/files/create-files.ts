import { posix } from 'node:path'
import { Problem } from '../../protocol/problem.ts'
import { SAMPLE_FILES } from '../sample/project.ts'
import { HOME, type Setting, shownRoot } from '../setting.ts'
import type { Grants } from '../world-contract.ts'
import { FileTree } from './file-tree.ts'
import { RealFolder } from './real-folder.ts'

/** Kept with the recorded effects, because it knows what granted writes replaced. */
const grantedFolders = new WeakMap<Grants['recorded'], RealFolder>()

export function grantedFolder({ effects: { grants } }: Setting): RealFolder | undefined {
  if (grants?.cwd === undefined) return undefined
  const folder = grantedFolders.get(grants.recorded) ?? new RealFolder(grants.cwd)
  grantedFolders.set(grants.recorded, folder)
  return folder
}

/** A path from a mod or a recording, as the file tree knows it. A Windows recording's `C:\a` becomes `/C:/a`. */
export const resolvePath = (cwd: string, path: string): string =>
  posix.resolve(
    '/',
    ...[cwd, path].map(part => (/^[A-Za-z]:[\\/]/.test(part) ? `/${part.replaceAll('\\', '/')}` : part)),
  )

/** As `resolvePath`, for a path in a story or a test, which may start at `~`. */
export const resolveFixturePath = (cwd: string, path: string): string =>
  resolvePath(cwd, path.replace(/^~(?=\/)/, HOME))

export function createFiles(setting: Setting): FileTree {
  const { cwd, fixture, options } = setting
  const files = new FileTree(setting.clock.now)
  const project = resolvePath(cwd, '.')
  for (const mod of options.mods) files.mount(shownRoot(mod), new RealFolder(mod.root))
  const granted = grantedFolder(setting)
  if (granted) files.mount(project, granted)
  for (const folder of [project, `${HOME}/.claude`, '/tmp']) files.makeFolder(folder)
  for (const [name, content] of Object.entries({ ...(setting.isSampleProject && SAMPLE_FILES), ...fixture.files })) {
    const path = resolveFixturePath(cwd, name)
    const bytes = typeof content === 'string' ? Buffer.from(content) : Buffer.from(content.base64, 'base64')
    try {
      if (name.endsWith('/')) files.makeFolder(path)
      else files.write(path, bytes, true)
    } catch {
      const { name: story, file } = options.story
      throw new Problem(`Story "${story}": world.files uses part of "${name}" as both a file and a folder.`, {
        place: file === undefined ? undefined : { file },
        fix: 'Rename one of the two.',
      })
    }
  }
  return files
}
