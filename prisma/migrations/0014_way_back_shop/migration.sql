ALTER TABLE account_mail
  ADD COLUMN locale VARCHAR(10) NULL,
  ADD COLUMN return_path VARCHAR(2000) NULL,
  ADD KEY account_mail_user (user_id);

ALTER TABLE account_link ADD COLUMN return_path VARCHAR(2000) NULL;
