import { Module } from '@nestjs/common'
import { SpillwayModule } from '@spillway/nestjs'
import { Bank } from './bank.js'
import { LoginController } from './login.controller.js'
import { PaymentsService } from './payments.service.js'
import { ShopController } from './shop.controller.js'
import { SpillwaySettings } from './spillway.settings.js'

@Module({
  imports: [SpillwayModule.forRootAsync({ useClass: SpillwaySettings })],
  controllers: [ShopController, LoginController],
  providers: [PaymentsService, Bank],
})
export class AppModule {}
