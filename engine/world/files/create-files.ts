import { readFileSync } from 'node:fs'
import { posix } from 'node:path'
import { Problem } from '../../protocol/problem.ts'
import { sampleHome } from '../sample/home.ts'
import type { FileFixture, WorldFixture } from '../../protocol/world-fixture.ts'
import { SAMPLE_FILES } from '../sample/project.ts'
import { HOME, type Setting, shownRoot } from '../setting.ts'
import { fileError, type FileNode, memoryFile, UNRECORDED } from './file-node.ts'
import { FileTree } from './file-tree.ts'
import { RealFolder } from './real-folder.ts'

/** A path from a mod or a recording, as the file tree knows it. A Windows recording's `C:\a` becomes `/C:/a`. */
export const resolvePath = (cwd: string, path: string): string =>
  posix.resolve(
    '/',
    ...[cwd, path].map(part => (/^[A-Za-z]:[\\/]/.test(part) ? `/${part.replaceAll('\\', '/')}` : part)),
  )

/** As `resolvePath`, for a path in a story or a test, which may start at `~`. */
export const resolveFixturePath = (cwd: string, path: string): string =>
  resolvePath(cwd, path.replace(/^~(?=\/|$)/, HOME))

/** How a story would name a path. */
export function fixturePath(cwd: string, path: string): string {
  const project = resolvePath(cwd, '.')
  if (path === project) return '.'
  return path.startsWith(`${project}/`) ? path.slice(project.length + 1) : path.replace(new RegExp(`^${HOME}/`), '~/')
}

/** The `world` that would put something at a path. */
export function offeredFile({ cwd, isSampleProject }: Setting, path: string, kind: 'file' | 'dir'): WorldFixture {
  const name = fixturePath(cwd, path)
  return { ...(isSampleProject && { project: 'sample' }), files: { [kind === 'dir' ? `${name}/` : name]: '' } }
}

const unreadable = (size: number, error: string): FileNode => ({
  kind: 'file',
  size,
  error,
  read: () => Buffer.alloc(0),
})

function nodeOf(name: string, content: FileFixture): FileNode | undefined {
  if (content === null) return undefined
  if (name.endsWith('/')) return { kind: 'dir', isUnrecorded: typeof content === 'object' && 'size' in content }
  if (typeof content === 'string') return memoryFile(Buffer.from(content))
  if ('base64' in content) return memoryFile(Buffer.from(content.base64, 'base64'))
  if ('file' in content) return memoryFile(readFileSync(content.file))
  if ('link' in content) return { kind: 'link', target: content.link || undefined }
  return 'size' in content ? unreadable(content.size, UNRECORDED) : unreadable(0, content.error)
}

/** `isLater`: a `world` step gives them, so they are changes that the mod can notice. */
export function layFiles(
  setting: Setting,
  files: FileTree,
  given: Record<string, FileFixture> = {},
  isLater = false,
): void {
  for (const [name, content] of Object.entries(given)) {
    const node = nodeOf(name, content)
    try {
      const path = files.place(resolveFixturePath(setting.cwd, name), true)
      const present = files.at(path)
      if (node && present && (node.kind === 'dir') !== (present.kind === 'dir')) throw fileError('EISDIR')
      if (node?.kind === 'dir' && present) continue
      if (node) files.makeFolder(posix.dirname(path))
      else if (present?.kind === 'dir') removeBelow(files, path)
      if (isLater) files.change(path, node)
      else files.put(path, node)
    } catch {
      const { name: story, file } = setting.options.story
      throw new Problem(`Story "${story}": world.files uses part of "${name}" as both a file and a folder.`, {
        place: file === undefined ? undefined : { file },
        fix: 'Rename one of the two.',
      })
    }
  }
}

function removeBelow(files: FileTree, folder: string): void {
  for (const { name, kind } of files.list(folder)) {
    if (kind === 'dir') removeBelow(files, posix.join(folder, name))
    files.put(posix.join(folder, name), undefined)
  }
}

/** A folder that was never listed holds more than the recording knows. */
function layRecording(setting: Setting, files: FileTree, project: string): void {
  files.mount(project)
  for (const [name, content] of Object.entries(setting.fixture.recorded?.files ?? {})) {
    const path = resolvePath(project, name)
    if (content !== null && path !== project) files.makeFolder(posix.dirname(path), { kind: 'dir', isUnrecorded: true })
    files.put(path, nodeOf(name, content))
  }
  files.makeFolder(project, { kind: 'dir', isUnrecorded: true })
}

export function createFiles(setting: Setting): FileTree {
  const { cwd, fixture, options, effects } = setting
  const files = new FileTree(setting.clock.now, options.grants?.onRead)
  const project = resolvePath(cwd, '.')
  for (const mod of options.mods) files.mount(shownRoot(mod), new RealFolder(mod.root))
  if (effects.reality?.folder) files.mount(project, effects.reality.folder)
  if (fixture.recorded?.cwd !== undefined) layRecording(setting, files, project)
  for (const folder of [project, `${HOME}/.claude`, '/tmp']) files.makeFolder(folder)
  const hasOwnHome =
    fixture.settings !== undefined ||
    Object.keys(fixture.files ?? {}).some(name => resolveFixturePath(cwd, name).startsWith(`${HOME}/.claude`))
  if (setting.isSampleProject && !hasOwnHome)
    layFiles(setting, files, sampleHome(cwd, setting.startedAt, setting.model))
  layFiles(setting, files, { ...(setting.isSampleProject && SAMPLE_FILES), ...fixture.files })
  return files
}
