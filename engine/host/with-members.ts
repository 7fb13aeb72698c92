import type { Runtime } from './host-contract.ts'

/** The runtime with some of its members replaced. The rest stay live, its getters too. */
export const withMembers = (runtime: Runtime, changes: Partial<Runtime>): Runtime =>
  new Proxy(runtime, {
    get(target, name) {
      const member: unknown = Reflect.get(Object.hasOwn(changes, name) ? changes : target, name)
      return typeof member === 'function' ? member.bind(target) : member
    },
  })
