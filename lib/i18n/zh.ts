import account from "./messages/zh/account.json";
import admin from "./messages/zh/admin.json";
import adminOrders from "./messages/zh/adminOrders.json";
import adminSales from "./messages/zh/adminSales.json";
import common from "./messages/zh/common.json";
import health from "./messages/zh/health.json";
import line from "./messages/zh/line.json";
import mail from "./messages/zh/mail.json";
import orders from "./messages/zh/orders.json";
import payments from "./messages/zh/payments.json";
import store from "./messages/zh/store.json";

export const zh = {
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
