import account from "./messages/en/account.json";
import admin from "./messages/en/admin.json";
import adminOrders from "./messages/en/adminOrders.json";
import adminSales from "./messages/en/adminSales.json";
import common from "./messages/en/common.json";
import health from "./messages/en/health.json";
import line from "./messages/en/line.json";
import mail from "./messages/en/mail.json";
import orders from "./messages/en/orders.json";
import payments from "./messages/en/payments.json";
import store from "./messages/en/store.json";

export const en = {
  account,
  admin,
  adminOrders,
  adminSales,
  common,
  health,
  line,
  mail,
  orders,
  payments,
  store,
};
