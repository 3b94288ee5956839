import account from "./messages/zh/account.json" with { type: "json" };
import admin from "./messages/zh/admin.json" with { type: "json" };
import adminLogin from "./messages/zh/adminLogin.json" with { type: "json" };
import adminOrders from "./messages/zh/adminOrders.json" with { type: "json" };
import adminReview from "./messages/zh/adminReview.json" with { type: "json" };
import adminSales from "./messages/zh/adminSales.json" with { type: "json" };
import checkout from "./messages/zh/checkout.json" with { type: "json" };
import common from "./messages/zh/common.json" with { type: "json" };
import health from "./messages/zh/health.json" with { type: "json" };
import line from "./messages/zh/line.json" with { type: "json" };
import login from "./messages/zh/login.json" with { type: "json" };
import mail from "./messages/zh/mail.json" with { type: "json" };
import orders from "./messages/zh/orders.json" with { type: "json" };
import payments from "./messages/zh/payments.json" with { type: "json" };
import store from "./messages/zh/store.json" with { type: "json" };

export const zh = {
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
