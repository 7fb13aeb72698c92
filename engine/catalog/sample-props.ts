import type { Component } from '../protocol/component.ts'
import type { Fields } from '../protocol/fields.ts'
import type { SampleContext } from './site-row.ts'
import { SITES } from './sites.ts'

/** Believable `props` for a site that a story mounts. Each call gives a fresh copy. */
export const sampleProps = (component: Component, context: SampleContext): Fields =>
  JSON.parse(JSON.stringify(SITES[component].sample(context))) as Fields
