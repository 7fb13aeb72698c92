// Apart from polyfills.ts, because it is as large as all of those together.
import { Temporal, toTemporalInstant } from 'temporal-polyfill/full/implementation'
import { define } from './define.ts'

define(globalThis, { Temporal })
define(Date.prototype, { toTemporalInstant })
