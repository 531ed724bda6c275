declare module "*.css";

declare module "*.po" {
  const messages: import("@lingui/core").Messages;
  export default messages;
}
