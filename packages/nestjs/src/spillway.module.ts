import {
  ConfigurableModuleBuilder,
  type DynamicModule,
  Inject,
  Logger,
  Module,
  type OnApplicationShutdown,
  type OnModuleInit,
} from '@nestjs/common'
import {
  ApplicationConfig,
  DiscoveryModule,
  DiscoveryService,
  ExternalContextCreator,
  HttpAdapterHost,
  ModuleRef,
} from '@nestjs/core'
import { Spillway } from '@spillway/core'
import { FlowControl } from './flow-control.ts'
import { SpillwayHealthIndicator } from './health-indicator.ts'
import { parseModuleOptions, type SpillwayModuleOptions } from './module-options.ts'
import { Resources } from './resources/resources.ts'
import { FLOW_CONTROL, OPTIONS, RESOURCES } from './tokens.ts'
import { Wiring } from './wiring.ts'

const { ConfigurableModuleClass } = new ConfigurableModuleBuilder<SpillwayModuleOptions>({
  optionsInjectionToken: OPTIONS,
})
  .setClassMethodName('forRoot')
  .setFactoryMethodName('createSpillwayOptions')
  .setExtras({}, (definition) => ({ ...definition, global: true }))
  .build()

async function startEngine(options: SpillwayModuleOptions): Promise<Spillway> {
  const {
    rules,
    store,
    clock,
    slots,
    maxMemory,
    enabled,
    logger = new Logger('Spillway'),
    sources = [],
  } = parseModuleOptions(options)
  const spillway = new Spillway({ rules, store, clock, slots, maxMemory, enabled, logger })
  try {
    for (const source of sources) await spillway.follow(source)
  } catch (error) {
    await spillway.close()
    throw error
  }
  return spillway
}

/**
 * Gives an app its engine, which can be injected anywhere as `Spillway`, and puts the decorators and rules to work.
 *
 * @example
 * imports: [SpillwayModule.forRoot({ rateLimit: { limit: 100, window: '1m' } })]
 */
@Module({
  imports: [DiscoveryModule],
  providers: [
    { provide: Spillway, inject: [OPTIONS], useFactory: startEngine },
    { provide: RESOURCES, inject: [Spillway], useFactory: (spillway: Spillway) => new Resources(spillway) },
    {
      provide: FLOW_CONTROL,
      inject: [Spillway, OPTIONS, ExternalContextCreator, ModuleRef],
      useFactory: (...args: ConstructorParameters<typeof FlowControl>) => new FlowControl(...args),
    },
    {
      provide: Wiring,
      inject: [FLOW_CONTROL, RESOURCES, DiscoveryService, ApplicationConfig, HttpAdapterHost, ModuleRef],
      useFactory: (...args: ConstructorParameters<typeof Wiring>) => new Wiring(...args).start(),
    },
    SpillwayHealthIndicator,
  ],
  exports: [Spillway, SpillwayHealthIndicator, RESOURCES, FLOW_CONTROL],
})
export class SpillwayModule extends ConfigurableModuleClass implements OnModuleInit, OnApplicationShutdown {
  constructor(
    @Inject(Spillway) private readonly spillway: Spillway,
    @Inject(Wiring) private readonly wiring: Wiring,
  ) {
    super()
  }

  /** Import it once, in the root module. `forRootAsync` takes `useFactory`, `useClass` or `useExisting`. */
  static override forRoot = (options: SpillwayModuleOptions = {}): DynamicModule => super.forRoot(options)

  onModuleInit(): void {
    this.wiring.finish()
  }

  onApplicationShutdown(): Promise<void> {
    return this.spillway.close()
  }
}
