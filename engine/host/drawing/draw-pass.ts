import { isDeepStrictEqual } from 'node:util'
import { arrangerOf, siteNamed } from '../../catalog/sites.ts'
import { releaseTree } from '../../guest/elements/release-tree.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { childrenOf } from '../../protocol/node-path.ts'
import type { Tree } from '../../protocol/tree.ts'
import { finishTree } from '../../validator/finish-tree.ts'
import { validateTree } from '../../validator/validate-tree.ts'
import type { Abort } from '../chain/abort.ts'
import type { DispatchOptions, Failure, OpenDrawing, Plugin } from '../chain/chain-types.ts'
import { pluginHears } from '../chain/matcher.ts'
import type { Engine } from '../engine.ts'
import { copyData, pick } from '../realm/plain-data.ts'
import type { Drawn, SiteRequest } from './site.ts'
import { TreeRefusal } from './tree-refusal.ts'

type Row = { plugin: string; tree: Tree }

const inColumn = (trees: Tree[]): Tree =>
  trees.length === 1 ? trees[0]! : { type: 'Box', props: { flexDirection: 'column' }, children: trees }
const inFirstWrapper = (trees: Tree[]): Tree =>
  ({ ...trees[0], children: trees.flatMap(tree => childrenOf(tree)) }) as Tree

export const mayDraw = (plugin: Plugin, request: Fields): boolean => pluginHears(plugin, 'ui.render', request)

/** One drawing of one site: the `ui.render` chain, with each plugin's tree checked as it leaves that plugin. */
export class DrawPass implements OpenDrawing {
  readonly reads = new Set<string>()
  isOutdated = false
  readonly handles: number[] = []
  readonly #engine: Engine
  readonly #request: SiteRequest
  readonly #abort: Abort | undefined
  readonly #failures: Failure[] = []
  readonly #drawers = new Set<string>()
  readonly #rewriters = new Set<string>()
  readonly #engineProps: Fields[] = []
  /** What each plugin was given to place in its own tree. */
  readonly #handed = new Map<Plugin, unknown[]>()

  constructor(engine: Engine, request: SiteRequest, abort?: Abort) {
    this.#abort = abort
    this.#engine = engine
    this.#request = request
  }

  async draw(): Promise<Drawn> {
    const request = this.#request
    const stacks = request.plugin === undefined && siteNamed(request.component)?.stacks
    return {
      tree: stacks ? await this.#drawStack(stacks === 'rows') : await this.#drawAlone(),
      failures: this.#failures,
      plugins: [...this.#drawers],
      rewriters: [...this.#rewriters],
      engineProps: Object.fromEntries(this.#engineProps.map((props, index) => [index + 1, props])),
    }
  }

  async drawPart(part: Fields, origin: Plugin): Promise<unknown> {
    const input = {
      ...pick(this.#request, 'surface requestId viewport'),
      ...pick(part, 'plugin component requestId props'),
    }
    // The component's owner runs last, beneath every plugin that restyles it.
    const plugins = this.#engine.plugins.toSorted(
      (a, b) => Number(a.name === part.plugin) - Number(b.name === part.plugin),
    )
    const bottom = (): Tree => ({ type: 'Box', props: {}, children: [] })
    const tree = await this.#raise(copyData(input) as Fields, { origin, plugins, bottom })
    this.#hand(origin, tree)
    return tree
  }

  async #drawAlone(): Promise<Tree> {
    const tree = await this.#raise(this.#request, {
      onNext: ({ name }, passed, received) => {
        if (!isDeepStrictEqual(passed.props, received.props)) this.#rewriters.add(name)
      },
    })
    return this.#finish(tree, this.#request.plugin)
  }

  async #drawStack(isRows: boolean): Promise<Tree> {
    const request = this.#request
    const list = arrangerOf(request.component)
    const join = isRows ? inColumn : inFirstWrapper
    const rows: Row[] = []
    for (const plugin of this.#engine.plugins) {
      const own = { ...request, plugin: plugin.name }
      const tree = mayDraw(plugin, own) ? await this.#raise(own) : undefined
      if (tree && tree.type !== 'engine') rows.push({ plugin: plugin.name, tree: this.#finish(tree, plugin.name) })
    }
    const arrange = (kept: Row[]): Tree => (kept.length > 0 ? join(kept.map(({ tree }) => tree)) : this.#own(request))
    if (!list) return arrange(rows)
    const props = isRows ? { rows, ...request.props } : { plugins: rows.map(({ plugin }) => plugin) }
    const bottom = (input: Fields): Tree => {
      const { rows: arranged, plugins } = input.props as { rows: Row[]; plugins: string[] }
      return arrange(
        (isRows ? arranged.map(row => row.plugin) : plugins).flatMap(name => rows.filter(row => row.plugin === name)),
      )
    }
    const arrangement = { ...request, component: list, props }
    for (const plugin of this.#engine.plugins) this.#hand(plugin, ...rows.map(({ tree }) => tree))
    // A cell's wrappers carry props that no hook may write, so only the band's arrangement is checked as a tree.
    return this.#raise(arrangement, { bottom, ...(!isRows && { release: answer => copyData(answer) }) })
  }

  #raise(input: Fields, options: DispatchOptions = {}): Promise<Tree> {
    return this.#engine.raise('ui.render', input, {
      drawing: this,
      abort: this.#abort,
      bottom: final => this.#own(final),
      onFailure: failure => this.#failures.push(failure),
      release: (answer, plugin) => this.#release(answer, plugin),
      receive: (tree, plugin) => {
        this.#hand(plugin, tree)
        return plugin.realm.adopt(tree)
      },
      ...options,
    }) as Promise<Tree>
  }

  #own({ props }: Fields): Tree {
    return { type: 'engine', ref: this.#engineProps.push(props as Fields) }
  }

  #hand(plugin: Plugin, ...trees: unknown[]): void {
    this.#handed.set(plugin, [...(this.#handed.get(plugin) ?? []), ...trees])
  }

  #release(answer: unknown, plugin: Plugin): Tree {
    const { surface, component } = this.#request
    const released = releaseTree(answer, {
      plugin: plugin.name,
      component,
      handed: this.#handed.get(plugin) ?? [],
      keep: handlers => {
        const handle = this.#engine.drawings.controls.keep({ handlers, plugin, realm: plugin.realm })
        this.handles.push(handle)
        return handle
      },
    })
    const checked = validateTree(released, { surface, component, plugin: plugin.name })
    if ('refusal' in checked) {
      const { isTraced, options } = this.#engine
      if (isTraced) options.onLog?.({ type: 'refused-tree', component, props: this.#request.props, tree: released })
      throw new TreeRefusal(component, checked.refusal)
    }
    const owner = fieldsOf(fieldsOf(released).part).plugin ?? plugin.name
    if (checked.tree.type !== 'engine' && owner === plugin.name) this.#drawers.add(plugin.name)
    return checked.tree
  }

  #finish(accepted: Tree, owner: string | undefined): Tree {
    const { surface, component } = this.#request
    const plugin = owner ?? [...this.#drawers].at(-1)
    const { tree, cut } = finishTree(accepted, { surface, component, plugin })
    if (cut) this.#engine.reports.debug('ui', `${plugin}: ui.render (${component}): ${cut}`, 'warn')
    return tree
  }
}
