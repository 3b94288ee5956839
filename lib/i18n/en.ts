import account from "./messages/en/account.json" with { type: "json" };
import admin from "./messages/en/admin.json" with { type: "json" };
import adminLogin from "./messages/en/adminLogin.json" with { type: "json" };
import adminOrders from "./messages/en/adminOrders.json" with { type: "json" };
import adminReview from "./messages/en/adminReview.json" with { type: "json" };
import adminSales from "./messages/en/adminSales.json" with { type: "json" };
import checkout from "./messages/en/checkout.json" with { type: "json" };
import common from "./messages/en/common.json" with { type: "json" };
import health from "./messages/en/health.json" with { type: "json" };
import line from "./messages/en/line.json" with { type: "json" };
import login from "./messages/en/login.json" with { type: "json" };
import mail from "./messages/en/mail.json" with { type: "json" };
import orders from "./messages/en/orders.json" with { type: "json" };
import payments from "./messages/en/payments.json" with { type: "json" };
import store from "./messages/en/store.json" with { type: "json" };

export const en = {
  account,
  admin,
  adminLogin,
  adminOrders,
  adminReview,
  adminSales,
  checkout,
  common,
  health,
  line,
  login,
  mail,
  orders,
  payments,
  store,
};
